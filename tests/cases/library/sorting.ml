(* The sorts compare what OCaml's compare, in its order, so ties and side effects come out alike. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let random_items count range = List.init count (fun position -> (Random.int range, position))

(* A digest of every comparison made, and of the result. *)
let fingerprint sort =
  let digest = ref 0 in
  let note n = digest := ((!digest * 31) + n) land 0xFFFF_FFFF in
  let by_key (a, i) (b, j) = note i; note j; compare (a : int) b in
  Random.init 7;
  List.init 40 Fun.id @ [ 63; 64; 65; 100; 1000; 5001 ] |> List.iter (fun count ->
    [ 3; 1_000_000 ] |> List.iter (fun range ->
      List.iter (fun (_, position) -> note position) (sort by_key (random_items count range))));
  !digest

let through_array sort order items =
  let array = Array.of_list items in
  sort order array;
  Array.to_list array

let () =
  show "List.sort" string_of_int (fun () -> fingerprint List.sort);
  show "List.stable_sort" string_of_int (fun () -> fingerprint List.stable_sort);
  show "List.fast_sort" string_of_int (fun () -> fingerprint List.fast_sort);
  show "List.sort_uniq" string_of_int (fun () -> fingerprint List.sort_uniq);
  show "Array.sort" string_of_int (fun () -> fingerprint (through_array Array.sort));
  show "Array.stable_sort" string_of_int (fun () -> fingerprint (through_array Array.stable_sort));
  show "Array.fast_sort" string_of_int (fun () -> fingerprint (through_array Array.fast_sort))

let () =
  let words = [ "pear"; "fig"; ""; "apple"; "Fig"; "pea"; "fig" ] in
  let floats items = String.concat " " (List.map string_of_float items) in
  let numbers = [ 2.5; 0.; infinity; -0.; nan; -1.; 0. ] in
  show "strings" (String.concat ",") (fun () -> List.sort compare words @ List.sort_uniq String.compare words);
  show "floats" floats (fun () -> List.sort compare numbers @ through_array Array.sort Float.compare numbers);
  show "inconsistent order" (String.concat ",") (fun () -> List.sort (fun _ _ -> 1) words @ through_array Array.sort (fun _ _ -> -1) words);
  show "raising order" (String.concat ",") (fun () -> List.sort (fun a b -> if a = "" then raise Exit else compare a b) words)
