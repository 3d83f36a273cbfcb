(* Input for reduce_strength.py: it changes two of these three multiplications. *)
let () =
  let side = read_int () in
  Printf.printf "%d %d %d\n" (side * 8) (1024 * side) (side * 6)
