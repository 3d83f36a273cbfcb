(* Strings are compared a word at a time: every length around a word's end, with the extreme bytes. *)
let strings =
  List.init 19 (fun length ->
      String.make length 'm'
      :: List.concat_map
           (fun c -> List.init length (fun at -> String.init length (fun i -> if i = at then c else 'm')))
           [ '\000'; 'l'; '\128'; '\255' ])
  |> List.concat

let by_bytes a b = compare (List.of_seq (String.to_seq a)) (List.of_seq (String.to_seq b))

let () =
  let sample = List.filteri (fun i _ -> i mod 23 = 0) strings in
  let agree a b = compare a b = by_bytes a b && (a = b) = (by_bytes a b = 0) in
  Printf.printf "%b\n" (List.for_all (fun a -> List.for_all (agree a) sample) strings);
  let sorted = List.sort_uniq compare strings in
  Printf.printf "%d %d\n" (List.length sorted) (List.fold_left (fun h s -> (h * 31) lxor Hashtbl.hash s) 0 sorted)
