(* Every function of Set. Callbacks show the shape of the tree, which is OCaml's. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let int = string_of_int
let bool = string_of_bool
let option to_text = function None -> "None" | Some x -> "Some " ^ to_text x
let list to_text items = "[" ^ String.concat "; " (List.map to_text items) ^ "]"
let pair first second (a, b) = "(" ^ first a ^ ", " ^ second b ^ ")"
let unit () = "()"
let seen n = print_int n; print_char ' '; n
module S = Set.Make (Int)
module Sets = Set.Make (S)

let set s = list int (S.elements s)
let some = S.of_list [ 5; 2; 8; 1; 9; 3; 7; 2 ]
let others = S.of_list [ 4; 8; 2 ]
let odd n = seen n mod 2 = 1

let () =
  [ some; S.empty ] |> List.iter (fun s ->
    show "size" (pair bool int) (fun () -> (S.is_empty s, S.cardinal s));
    show "ends" (list int) (fun () -> [ S.min_elt s; S.max_elt s; S.choose s ]);
    show "ends_opt" (list (option int)) (fun () -> [ S.min_elt_opt s; S.max_elt_opt s; S.choose_opt s ]);
    [ 3; 6; 10 ] |> List.iter (fun n ->
      show "find" int (fun () -> S.find n s);
      show "find_opt" (pair (option int) bool) (fun () -> (S.find_opt n s, S.mem n s));
      show "find_first" int (fun () -> S.find_first (fun k -> seen k >= n) s);
      show "find_last" int (fun () -> S.find_last (fun k -> seen k < n) s);
      show "find_first_opt" (list (option int)) (fun () -> [ S.find_first_opt (( < ) n) s; S.find_last_opt (( > ) n) s ]);
      show "add, remove" (list set) (fun () -> [ S.add n s; S.remove n s ]);
      show "split" Fun.id (fun () -> let below, found, above = S.split n s in set below ^ bool found ^ set above);
      show "to_seq_from" (list int) (fun () -> List.of_seq (S.to_seq_from n s))));
  show "iter" unit (fun () -> S.iter print_int some);
  show "fold" (list int) (fun () -> S.fold List.cons some []);
  show "map" set (fun () -> S.map (fun n -> seen n * 7 mod 5) some);
  show "filter" set (fun () -> S.filter odd some);
  show "filter_map" set (fun () -> S.filter_map (fun n -> if odd n then Some (-n) else None) some);
  show "partition" (pair set set) (fun () -> S.partition odd some);
  show "for_all" (pair bool bool) (fun () -> (S.for_all odd some, S.exists (fun n -> seen n = 7) some));
  [ (some, others); (others, some); (some, some); (S.singleton 9, some); (S.empty, others) ] |> List.iter (fun (a, b) ->
    show "algebra" (list set) (fun () -> [ S.union a b; S.inter a b; S.diff a b ]);
    show "relations" (pair int (list bool)) (fun () -> (S.compare a b, [ S.equal a b; S.subset a b; S.disjoint a b ])));
  show "seq" (list int) (fun () -> List.of_seq (S.to_rev_seq (S.add_seq (S.to_seq others) (S.of_seq (Seq.init 3 Fun.id)))));
  show "sharing" (list bool) (fun () -> [ S.add 5 some == some; S.remove 6 some == some; S.map Fun.id some == some ]);
  show "hash" (list int) (fun () -> List.map Hashtbl.hash [ S.empty; others; some ]);
  show "sets of sets" (list set) (fun () -> Sets.to_list (Sets.of_list [ some; others; S.empty; S.of_list [ 2; 4; 8 ] ]))

let () =
  let digest = ref 0 in
  let note n = digest := ((!digest * 31) + n) land 0xFFFF_FFFF; true in
  let random_set () = S.of_list (List.init (Random.int 60) (fun _ -> Random.int 100)) in
  for _ = 1 to 300 do
    let a = random_set () in
    let b = random_set () in
    [ S.union a b; S.inter a b; S.diff a b; S.map (fun n -> n * 3 mod 71) a; S.fold S.remove a b; S.fold S.add a b ]
    |> List.iter (fun s -> assert (S.for_all note s && note (Bool.to_int (S.subset s a)) && note (Bool.to_int (S.disjoint s b))))
  done;
  show "shapes" int (fun () -> !digest)
