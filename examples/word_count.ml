(* The commonest words of the input: Scanf, Hashtbl, a sort and Printf. Formats are compiled, so nothing
   reads "%-12s" at run time. *)

let next_word () = Scanf.scanf "%_[^a-zA-Z]%[a-zA-Z]" String.lowercase_ascii

let count_words () =
  let counts = Hashtbl.create 64 in
  let rec read () =
    match next_word () with
    | "" -> List.of_seq (Hashtbl.to_seq counts)
    | word ->
      Hashtbl.replace counts word (1 + Option.value (Hashtbl.find_opt counts word) ~default:0);
      read ()
  in
  read ()

let () =
  let counts = count_words () in
  let total = List.fold_left (fun sum (_, count) -> sum + count) 0 counts in
  Printf.printf "%d words, %d different\n" total (List.length counts);
  counts
  |> List.sort (fun (a, m) (b, n) -> compare (n, a) (m, b))
  |> List.iteri (fun rank (word, count) ->
         if rank < 8 then Printf.printf "%-12s %4.1f%% %s\n" word (100. *. float count /. float total) (String.make count '*'))
