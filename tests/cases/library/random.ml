(* Random gives OCaml 5's sequence from each seed. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let int = string_of_int
let bool = string_of_bool
let list to_text items = "[" ^ String.concat "; " (List.map to_text items) ^ "]"
let draws name to_text draw = show name (list to_text) (fun () -> List.init 4 (fun _ -> draw ()))

let () =
  draws "unseeded" int (fun () -> Random.int 1000);
  [ 0; 42; -1; max_int ] |> List.iter (fun seed -> Random.init seed; draws "init" int Random.bits);
  [ [||]; [| 1; 2; 3; 4; 5; 6; 7; 8; 9 |] ] |> List.iter (fun seed -> Random.full_init seed; draws "full_init" bool Random.bool);
  [ 0; 1; 6; 0x2AAA_AAAA; 0x3FFF_FFFF; 0x4000_0000; 0x5555_5555; 0x8000_0000; max_int / 3 * 2 ] |> List.iter (fun bound ->
    draws "int" int (fun () -> Random.int bound);
    draws "full_int" int (fun () -> Random.full_int bound);
    draws "int64" Int64.to_string (fun () -> Random.int64 (Int64.of_int bound));
    draws "int32" Int32.to_string (fun () -> Random.int32 (Int32.of_int bound)));
  [ (1, 0); (3, 3); (-5, 5); (-0x4000_0000, 0x3FFF_FFFF); (-0x7000_0000, 0x7000_0000); (0, 0x1_0000_0000); (min_int, max_int) ] |> List.iter (fun (min, max) ->
    draws "int_in_range" int (fun () -> Random.int_in_range ~min ~max);
    draws "int32_in_range" Int32.to_string (fun () -> Random.int32_in_range ~min:(Int32.of_int min) ~max:(Int32.of_int max));
    draws "int64_in_range" Int64.to_string (fun () -> Random.int64_in_range ~min:(Int64.of_int min) ~max:(Int64.of_int max)));
  draws "float" (Printf.sprintf "%h") (fun () -> Random.float 10.);
  draws "bits32" Int32.to_string Random.bits32;
  draws "bits64" Int64.to_string Random.bits64

let () =
  let saved = Random.get_state () in
  draws "before set_state" int Random.bits;
  Random.set_state saved;
  draws "after set_state" int Random.bits;
  let state = Random.State.make [| 7 |] in
  let twin = Random.State.copy state in
  let child = Random.State.split state in
  let restored = Random.State.(of_binary_string (to_binary_string state)) in
  [ state; twin; child; restored; Random.split () ] |> List.iter (fun state -> draws "State" int (fun () -> Random.State.int state 100));
  Random.self_init ();
  draws "self_init" bool (fun () -> Random.int 5 < 5 && Random.State.float (Random.State.make_self_init ()) 1. <= 1.)
