(* Option, Result, Either, Fun, Bool, Lazy, Printexc, Filename, Complex, Sys and Gc. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let int = string_of_int
let bool = string_of_bool
let option to_text = function None -> "None" | Some x -> "Some " ^ to_text x
let list to_text items = "[" ^ String.concat "; " (List.map to_text items) ^ "]"
let pair first second (a, b) = "(" ^ first a ^ ", " ^ second b ^ ")"
let text s = "\"" ^ String.escaped s ^ "\""
let unit () = "()"
let result = function Ok n -> "Ok " ^ int n | Error reason -> "Error " ^ reason
let either = Either.fold ~left:(fun n -> "Left " ^ int n) ~right:(( ^ ) "Right ")
let against items relation x = List.map (relation x) items

let () =
  let options = [ Option.none; Option.some 1; Some 2 ] in
  options |> List.iter (fun o ->
    show "get" int (fun () -> Option.get o);
    show "value" (list int) (fun () -> Option.value o ~default:9 :: Option.fold o ~none:0 ~some:succ :: Option.to_list o @ List.of_seq (Option.to_seq o));
    show "map" (list (option int)) (fun () -> [ Option.map succ o; Option.join (Some o); Option.bind o (fun n -> if n > 1 then o else None) ]);
    show "is_some" (list bool) (fun () -> Option.iter print_int o; Option.is_some o :: Option.is_none o :: against options (Option.equal ( = )) o);
    show "compare" (list int) (fun () -> against options (Option.compare ( - )) o);
    show "to_result" result (fun () -> Option.to_result o ~none:"none"));
  let results = [ Result.ok 1; Ok 3; Result.error "bad" ] in
  results |> List.iter (fun r ->
    show "get_ok" int (fun () -> Result.get_ok r);
    show "get_error" text (fun () -> Result.get_error r);
    show "value" (list int) (fun () -> Result.value r ~default:9 :: Result.fold r ~ok:succ ~error:String.length :: Result.to_list r);
    show "map" (list result) (fun () -> Result.[ map succ r; map_error text r; join (Ok r); bind r (fun n -> if n > 1 then r else Error "small") ]);
    show "is_ok" (list bool) (fun () -> Result.iter print_int r; Result.iter_error print_string r; [ Result.is_ok r; Result.is_error r ]);
    show "equal" (list bool) (fun () -> against results (Result.equal ~ok:( = ) ~error:( = )) r);
    show "compare" (list int) (fun () -> against results (Result.compare ~ok:( - ) ~error:compare) r);
    show "to_option" (pair (option int) int) (fun () -> (Result.to_option r, Seq.length (Result.to_seq r))));
  let eithers = [ Either.left 1; Either.right "r" ] in
  eithers |> List.iter (fun e ->
    show "map" (list either) (fun () -> Either.[ map_left succ e; map_right text e; map ~left:pred ~right:text e ]);
    show "find" (pair (option int) (option text)) (fun () -> Either.iter ~left:print_int ~right:print_string e; Either.(find_left e, find_right e));
    show "tests" (list bool) (fun () -> Either.(is_left e :: is_right e :: for_all ~left:(( = ) 1) ~right:(( = ) "") e :: against eithers (equal ~left:( = ) ~right:( = )) e));
    show "compare" (list int) (fun () -> against eithers (Either.compare ~left:compare ~right:compare) e))

let () =
  show "Fun" (list int) (fun () -> Fun.[ id 1; const 2 'x'; flip ( - ) 1 4; compose succ (( * ) 2) 3; Bool.to_int (negate (( = ) 1) 2) ]);
  show "protect" int (fun () -> Fun.protect ~finally:(fun () -> print_string "finally ") (fun () -> 1));
  show "protect" int (fun () -> Fun.protect ~finally:(fun () -> print_string "finally ") (fun () -> raise Exit));
  show "protect" bool (fun () -> try Fun.protect ~finally:(fun () -> raise Not_found) (fun () -> raise Exit) with Fun.Finally_raised Not_found -> true);
  show "Bool" (list Fun.id) (fun () -> Bool.[ to_string (not true || (true && equal true true)); int (compare false true); string_of_float (to_float true); int (hash true) ]);
  let noisy () = lazy (print_string "forced "; 1) in
  show "Lazy.force" (list int) (fun () -> let l = noisy () in [ Bool.to_int (Lazy.is_val l); Lazy.force l; Lazy.force_val l; Bool.to_int (Lazy.is_val l) ]);
  show "Lazy.map" (list bool) (fun () -> Lazy.(List.map is_val [ map succ (from_val 1); map_val succ (from_val 1); map_val succ (noisy ()); from_fun (fun () -> 1) ]));
  show "Lazy.Undefined" bool (fun () -> let rec l = lazy (Lazy.force l) in try Lazy.force l with Lazy.Undefined -> true)

exception Custom of int

let () =
  [ Not_found; Exit; Failure "a\"b"; Invalid_argument "c"; Division_by_zero; End_of_file; Sys_error "d"; Queue.Empty; Stack.Empty;
    Match_failure ("f.ml", 1, 2); Assert_failure ("f.ml", 3, 4); Scanf.Scan_failure "e"; Lazy.Undefined; Fun.Finally_raised Exit ]
  |> List.iter (fun failure -> print_endline (Printexc.to_string failure));
  Printexc.register_printer (function Custom n -> Some ("custom " ^ int n) | _ -> None);
  show "register_printer" unit (fun () -> raise (Custom 3))

let () =
  [ ""; "/"; "a"; "a/"; "/a/b.c"; "a.b/c"; "./a.tar.gz"; "../.hidden"; "a//b//"; "it's" ] |> List.iter (fun path ->
    show (text path) (list text) (fun () -> List.map (fun f -> f path) Filename.[ basename; dirname; extension; remove_extension; quote; Fun.flip concat "x" ]);
    show "tests" (list bool) (fun () -> Filename.[ is_relative path; is_implicit path; check_suffix path ".gz" ]);
    show "chop_extension" text (fun () -> Filename.chop_extension path));
  let complex z = Printf.sprintf "%.6f%+.6fi" z.Complex.re z.im and z = { Complex.re = 3.; im = -4. } in
  show "Complex" (list complex) (fun () -> Complex.[ add z one; sub z i; mul z (conj z); div z (neg i); inv z; sqrt z; exp z; log z; pow z z; polar (norm z) (arg z) ]);
  show "Sys" (list int) (fun () -> Sys.[ word_size; int_size; max_array_length; max_string_length; Array.length argv; opaque_identity 3 ]);
  show "getenv" text (fun () -> assert (Sys.getenv_opt "PATH" <> None && Sys.time () >= 0.); Sys.getenv "NO SUCH VARIABLE");
  show "Gc" (list int) (fun () -> let kept = List.init 3 succ in Gc.minor (); Gc.major (); Gc.full_major (); Gc.compact (); kept)
