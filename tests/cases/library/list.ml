(* Every function of List: results, failures and the order of callbacks. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let int = string_of_int
let bool = string_of_bool
let option to_text = function None -> "None" | Some x -> "Some " ^ to_text x
let list to_text items = "[" ^ String.concat "; " (List.map to_text items) ^ "]"
let pair first second (a, b) = "(" ^ first a ^ ", " ^ second b ^ ")"
let unit () = "()"
let seen n = print_int n; print_char ' '; n
let ints = list int
let some = [ 3; 1; 4; 1; 5 ]
let others = [ 2; 7; 1; 8; 2 ]
let pairs = [ (1, "one"); (2, "two"); (1, "uno") ]
let bindings = list (pair int Fun.id)
let odd n = seen n mod 2 = 1
let add a b = seen a + b

let () =
  show "length" ints (fun () -> [ List.length []; List.length some ]);
  show "compare_lengths" ints (fun () -> List.map (List.compare_lengths [ 'a'; 'b' ]) [ []; [ 1; 2 ]; some ]);
  show "compare_length_with" ints (fun () -> List.map (List.compare_length_with some) [ -1; 0; 4; 5; 6 ]);
  show "compare_length_with []" ints (fun () -> List.map (List.compare_length_with []) [ -1; 0; 1 ]);
  show "is_empty" (list bool) (fun () -> [ List.is_empty []; List.is_empty some ]);
  show "cons" ints (fun () -> List.cons (List.hd some) (List.tl others));
  show "hd" int (fun () -> List.hd []);
  show "tl" ints (fun () -> List.tl []);
  [ -1; 0; 4; 5 ] |> List.iter (fun n ->
    show "nth" int (fun () -> List.nth some n);
    show "nth_opt" (option int) (fun () -> List.nth_opt some n);
    show "init" ints (fun () -> List.init n seen);
    show "take" ints (fun () -> List.take n others);
    show "drop" ints (fun () -> List.drop n others));
  show "append" ints (fun () -> List.append (List.rev some) (List.rev_append others [ 0 ]) @ []);
  show "concat" ints (fun () -> List.concat [ []; some; []; List.flatten [ others; [ 9 ] ] ]);
  show "equal" (list bool) (fun () -> List.map (List.equal (fun a b -> seen a = b) some) [ some; [ 3; 1 ]; others ]);
  show "compare" ints (fun () -> List.map (List.compare ( - ) some) [ some; [ 3; 1 ]; [ 3; 9 ]; some @ [ 0 ] ])

let () =
  show "iteri" unit (fun () -> List.iteri (fun i n -> ignore (seen ((10 * i) + n))) some);
  show "map" ints (fun () -> List.map seen some);
  show "mapi" ints (fun () -> List.mapi add some);
  show "rev_map" ints (fun () -> List.rev_map seen some);
  show "filter_map" ints (fun () -> List.filter_map (fun n -> if odd n then Some (-n) else None) some);
  show "concat_map" ints (fun () -> List.concat_map (fun n -> List.init (seen n - 1) succ) some);
  show "fold_left_map" (pair int ints) (fun () -> List.fold_left_map (fun sum n -> (add n sum, sum)) 0 some);
  show "fold_left" int (fun () -> List.fold_left add 0 some);
  show "fold_right" int (fun () -> List.fold_right add some 0);
  [ others; [ 1; 2; 3 ]; [ 1; 2 ]; [] ] |> List.iter (fun second ->
    show "iter2" unit (fun () -> List.iter2 (fun a b -> ignore (add a b)) some second);
    show "map2" ints (fun () -> List.map2 add some second);
    show "rev_map2" ints (fun () -> List.rev_map2 add some second);
    show "fold_left2" int (fun () -> List.fold_left2 (fun sum a b -> sum + add a b) 0 some second);
    show "fold_right2" int (fun () -> List.fold_right2 (fun a b sum -> sum + add a b) some second 0);
    show "for_all2" bool (fun () -> List.for_all2 (fun a b -> add a b < 9) some second);
    show "exists2" bool (fun () -> List.exists2 (fun a b -> add a b = 9) some second);
    show "combine" (list (pair int int)) (fun () -> List.combine some second))

let () =
  [ some; [ 2; 4 ]; [] ] |> List.iter (fun items ->
    let if_odd n = if odd n then Some (2 * n) else None in
    let side n = if odd n then Either.Left n else Either.Right (n > 2) in
    show "for_all" bool (fun () -> List.for_all odd items);
    show "exists" bool (fun () -> List.exists odd items);
    show "mem" bool (fun () -> List.mem 5 items && List.memq 4 items);
    show "find" int (fun () -> List.find odd items);
    show "find_opt" (option int) (fun () -> List.find_opt odd items);
    show "find_index" (option int) (fun () -> List.find_index (( = ) 4) items);
    show "find_map" (option int) (fun () -> List.find_map if_odd items);
    show "find_mapi" (option int) (fun () -> List.find_mapi (fun i n -> if_odd (i + n + 1)) items);
    show "filter" ints (fun () -> List.filter odd items @ List.find_all odd items);
    show "filteri" ints (fun () -> List.filteri (fun i _ -> odd i) items);
    show "take_while" ints (fun () -> List.take_while odd items);
    show "drop_while" ints (fun () -> List.drop_while odd items);
    show "partition" (pair ints ints) (fun () -> List.partition odd items);
    show "partition_map" (pair ints (list bool)) (fun () -> List.partition_map side items));
  [ 1; 3 ] |> List.iter (fun key ->
    show "assoc" Fun.id (fun () -> List.assoc key pairs);
    show "assq" Fun.id (fun () -> List.assq key pairs);
    show "assoc_opt" (list (option Fun.id)) (fun () -> [ List.assoc_opt key pairs; List.assq_opt key pairs ]);
    show "mem_assoc" (list bool) (fun () -> [ List.mem_assoc key pairs; List.mem_assq key pairs ]);
    show "remove_assoc" bindings (fun () -> List.remove_assoc key pairs @ List.remove_assq key pairs));
  show "split" (pair ints (list Fun.id)) (fun () -> List.split pairs);
  show "mem nan" bool (fun () -> List.mem nan [ 1.; nan ]);
  show "mem, deep" (list bool) (fun () ->
    let shared = Some (fun n -> n + List.length some) in
    [ List.mem (Some [ nan; -0. ]) [ None; Some [ nan; 0. ] ]; List.mem shared [ None; shared ]; List.mem (1, "ab") [ (1, "a"); (2, "ab") ] ]);
  show "mem of a function" bool (fun () -> List.mem succ [ pred ]);
  show "merge" bindings (fun () -> List.merge (fun (a, _) (b, _) -> a - b) [ (1, "a"); (3, "b") ] [ (1, "c"); (2, "d") ]);
  show "seq" ints (fun () -> List.of_seq (Seq.map seen (List.to_seq some)));
  show "labels" ints (fun () -> ListLabels.map some ~f:(fun n -> ListLabels.fold_left ~init:n ~f:( + ) others))

let () =
  let long = List.init 300_000 Fun.id in
  show "long lists" int (fun () ->
    let doubled = List.map (( * ) 2) long @ List.filter (fun n -> n mod 3 = 0) long in
    List.fold_right ( + ) (List.concat [ doubled; List.map2 ( - ) long (List.rev long) ]) 0)
