(* Every function of Array, on elements of several layouts. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let int = string_of_int
let bool = string_of_bool
let option to_text = function None -> "None" | Some x -> "Some " ^ to_text x
let list to_text items = "[" ^ String.concat "; " (List.map to_text items) ^ "]"
let pair first second (a, b) = "(" ^ first a ^ ", " ^ second b ^ ")"
let unit () = "()"
let seen n = print_int n; print_char ' '; n
let array to_text items = list to_text (Array.to_list items)
let ints = array int
let some () = [| 3; 1; 4; 1; 5 |]
let odd n = seen n mod 2 = 1
let add a b = seen a + b
let changed change () = let a = some () in change a; a

let () =
  [ -1; 0; 2; max_int ] |> List.iter (fun n ->
    show "make" ints (fun () -> Array.make n 7);
    show "create_float" int (fun () -> Array.length (Array.create_float n));
    show "get" int (fun () -> Array.get (some ()) n);
    show "set" ints (changed (fun a -> Array.set a n 0)));
  [ (-1, 1); (0, 2); (2, 0); (2, 3); (1, -1) ] |> List.iter (fun (rows, columns) ->
    show "init" ints (fun () -> Array.init rows seen);
    show "make_matrix" (array ints) (fun () -> Array.make_matrix rows columns 1);
    show "init_matrix" (array ints) (fun () -> Array.init_matrix rows columns (fun i j -> seen ((10 * i) + j))));
  [ (0, 5); (5, 0); (1, 3); (-1, 1); (3, 3); (2, -1); (1, max_int) ] |> List.iter (fun (start, count) ->
    show "sub" ints (fun () -> Array.sub (some ()) start count);
    show "fill" ints (changed (fun a -> Array.fill a start count 0));
    show "blit down" ints (changed (fun a -> Array.blit a start a 0 count));
    show "blit up" ints (changed (fun a -> Array.blit a 0 a start count)));
  show "rows are distinct" (array ints) (fun () -> let m = Array.make_matrix 2 2 0 in m.(0).(1) <- 1; m);
  show "append" ints (fun () -> Array.append (some ()) (Array.append [||] [| 9 |]));
  show "concat" ints (fun () -> Array.concat [ [||]; some (); Array.concat []; [| 2 |] ]);
  show "copy" ints (changed (fun a -> (Array.copy a).(0) <- 0))

let () =
  show "iter" unit (fun () -> Array.iter (fun n -> ignore (seen n)) (some ()));
  show "iteri" unit (fun () -> Array.iteri (fun i n -> ignore (add i n)) (some ()));
  show "map" (array string_of_float) (fun () -> Array.map (fun n -> float (seen n)) (some ()));
  show "mapi" ints (fun () -> Array.mapi add (some ()));
  show "map_inplace" ints (changed (Array.map_inplace (fun n -> -seen n)));
  show "mapi_inplace" ints (changed (Array.mapi_inplace add));
  show "fold_left" int (fun () -> Array.fold_left add 0 (some ()));
  show "fold_right" int (fun () -> Array.fold_right add (some ()) 0);
  show "fold_left_map" (pair int ints) (fun () -> Array.fold_left_map (fun sum n -> (add n sum, sum)) 0 (some ()));
  [ [| 2; 7; 1; 8; 2 |]; [| 2; 4 |]; [||] ] |> List.iter (fun other ->
    let if_odd n = if odd n then Some (2 * n) else None in
    show "iter2" unit (fun () -> Array.iter2 (fun a b -> ignore (add a b)) (some ()) other);
    show "map2" ints (fun () -> Array.map2 add (some ()) other);
    show "for_all2" bool (fun () -> Array.for_all2 (fun a b -> add a b < 9) (some ()) other);
    show "exists2" bool (fun () -> Array.exists2 (fun a b -> add a b = 9) (some ()) other);
    show "combine" (pair ints ints) (fun () -> Array.split (Array.combine (some ()) other));
    show "for_all" bool (fun () -> Array.for_all odd other);
    show "exists" bool (fun () -> Array.exists odd other);
    show "mem" bool (fun () -> Array.mem 8 other && Array.memq 1 other);
    show "find_opt" (option int) (fun () -> Array.find_opt odd other);
    show "find_index" (option int) (fun () -> Array.find_index odd other);
    show "find_map" (option int) (fun () -> Array.find_map if_odd other);
    show "find_mapi" (option int) (fun () -> Array.find_mapi (fun i n -> if_odd (i + n)) other));
  show "shuffle" ints (changed (Array.shuffle ~rand:Random.int));
  show "shuffle" ints (changed (Array.shuffle ~rand:Fun.id));
  show "seq" ints (fun () -> Array.of_seq (Seq.map seen (Array.to_seq (some ()))));
  show "to_seqi" (list (pair int int)) (fun () -> List.of_seq (Array.to_seqi (some ())));
  show "labels" ints (fun () -> ArrayLabels.sub (some ()) ~len:2 ~pos:1)

type point = { x : float; name : string; mark : bool }

let exercise name to_text a b =
  show name (array to_text) (fun () ->
    let long = Array.make 3000 a in
    Array.fill long 100 2850 b;
    Array.blit long 98 long 99 4;
    Gc.minor ();
    Array.concat [ Array.sub long 99 3; Array.append (Array.sub long 2949 2) (Array.of_list [ b ]) ])

let () =
  exercise "bools" bool true false;
  exercise "chars" Char.escaped 'a' '\255';
  exercise "units" unit () ();
  exercise "floats" string_of_float 1.5 (-0.);
  exercise "int32s" Int32.to_string (-1l) 7l;
  exercise "options" (option int) None (Some 2);
  exercise "pairs" (pair int (list int)) (1, []) (2, List.init 2 succ);
  exercise "records" (fun p -> string_of_float p.x ^ p.name ^ bool p.mark) { x = 1.; name = int 1; mark = true } { x = 2.; name = int 2; mark = false };
  exercise "closures" (fun f -> int (f 1)) succ (( + ) (Array.length Sys.argv * 0));
  show "Float.Array" string_of_float (fun () -> Float.Array.(fold_left ( +. ) 0. (append (make 2 0.5) (init 3 float))))
