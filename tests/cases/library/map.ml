(* Every function of Map. Callbacks show the shape of the tree, which is OCaml's. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let int = string_of_int
let bool = string_of_bool
let option to_text = function None -> "None" | Some x -> "Some " ^ to_text x
let list to_text items = "[" ^ String.concat "; " (List.map to_text items) ^ "]"
let pair first second (a, b) = "(" ^ first a ^ ", " ^ second b ^ ")"
let unit () = "()"
let seen n = print_int n; print_char ' '; n
module M = Map.Make (Int)

let binding = pair int int
let map m = list binding (M.bindings m)
let of_keys keys = M.of_list (List.map (fun key -> (key, 10 * key)) keys)
let some = of_keys [ 5; 2; 8; 1; 9; 3; 7 ]
let others = of_keys [ 4; 8; 2 ]
let odd key _ = seen key mod 2 = 1

let () =
  [ some; M.empty ] |> List.iter (fun m ->
    show "size" (pair bool int) (fun () -> (M.is_empty m, M.cardinal m));
    show "ends" (list binding) (fun () -> [ M.min_binding m; M.max_binding m; M.choose m ]);
    show "ends_opt" (list (option binding)) (fun () -> [ M.min_binding_opt m; M.max_binding_opt m; M.choose_opt m ]);
    [ 3; 6; 10 ] |> List.iter (fun key ->
      show "find" int (fun () -> M.find key m);
      show "find_opt" (pair (option int) bool) (fun () -> (M.find_opt key m, M.mem key m));
      show "find_first" binding (fun () -> M.find_first (fun k -> seen k >= key) m);
      show "find_last" binding (fun () -> M.find_last (fun k -> seen k < key) m);
      show "find_first_opt" (list (option binding)) (fun () -> [ M.find_first_opt (( < ) key) m; M.find_last_opt (( > ) key) m ]);
      show "add, remove" (list map) (fun () -> [ M.add key 0 m; M.remove key m ]);
      show "update" map (fun () -> M.update key (function None -> Some 0 | Some _ -> None) m);
      show "split" Fun.id (fun () -> let below, found, above = M.split key m in map below ^ option int found ^ map above);
      show "to_seq_from" (list binding) (fun () -> List.of_seq (M.to_seq_from key m))))

let () =
  show "iter" unit (fun () -> M.iter (fun key _ -> ignore (seen key)) some);
  show "fold" (list int) (fun () -> M.fold (fun key n rest -> (key + n) :: rest) some []);
  show "map" map (fun () -> M.map seen some);
  show "mapi" map (fun () -> M.mapi (fun key n -> seen key + n) some);
  show "filter" map (fun () -> M.filter odd some);
  show "filter_map" map (fun () -> M.filter_map (fun key n -> if odd key n then Some (-n) else None) some);
  show "partition" (pair map map) (fun () -> M.partition odd some);
  show "for_all" (pair bool bool) (fun () -> (M.for_all odd some, M.exists (fun key _ -> seen key = 7) some));
  [ (some, others); (others, some); (some, some); (M.empty, others) ] |> List.iter (fun (a, b) ->
    show "union" map (fun () -> M.union (fun key x y -> if seen key = 2 then None else Some (x + y)) a b);
    show "merge" map (fun () -> M.merge (fun key x y -> if seen key < 5 then x else y) a b);
    show "compare" (pair int bool) (fun () -> (M.compare compare a b, M.equal (fun x y -> seen x = y) a b)));
  show "add_to_list" (list (pair int (list int))) (fun () -> M.(to_list (singleton 1 [ 0 ] |> add_to_list 1 5 |> add_to_list 2 6)));
  show "seq" map (fun () -> M.add_seq (M.to_rev_seq others) (M.of_seq (Seq.take 2 (M.to_seq some))));
  show "sharing" (list bool) (fun () ->
    [ M.add 5 50 some == some; M.remove 6 some == some; M.filter (fun _ _ -> true) some == some; M.update 5 Fun.id some == some ])

module Words = Map.Make (String)

let () =
  let digest = ref 0 and m = ref Words.empty in
  for step = 1 to 4000 do
    let key = int (Random.int 600) in
    m :=
      (match Random.int 40 with
       | 0 -> let below, _, above = Words.split key !m in Words.union (fun _ x _ -> Some x) above below
       | 1 -> Words.filter (fun _ n -> n mod 17 <> step mod 17) !m
       | n when n < 14 -> Words.remove key !m
       | _ -> Words.add key step !m);
    if step mod 50 = 0 then assert (Words.for_all (fun _ n -> digest := ((!digest * 31) + n) land 0xFFFF_FFFF; true) !m)
  done;
  show "shapes" int (fun () -> !digest)
