(* Each type that C can take or return, with live values of every kind around the calls. *)
external difference : int -> int -> int = "test_difference"
external is_odd : int -> bool = "test_is_odd"
external choose : bool -> int -> int -> int = "test_choose"
external next_letter : char -> char = "test_next_letter"
external swap_halves : int64 -> int64 = "test_swap_halves"
external length : string -> int = "test_length"
external weigh : int -> float -> int -> float -> int -> float -> int -> float -> int -> int -> float = "test_weigh"
external fill : bytes -> int -> char -> unit = "test_fill"
external running_sums : int array -> int -> unit = "test_running_sums"
external scale : float array -> int -> float -> float = "test_scale"
external tick : unit -> int = "test_tick"
external erf : float -> float = "erf"

let () =
  Printf.printf "%d %d\n" (difference 3 10) (difference max_int 1);
  Printf.printf "%b %b %d %d\n" (is_odd 7) (is_odd (-4)) (choose true 1 2) (choose false 1 2);
  Printf.printf "%c %Lx\n" (next_letter 'a') (swap_halves 0x89abcdef01234567L);
  List.iter (fun n -> Printf.printf "%d " (length (String.make n 'x'))) [ 0; 7; 8; 9; 300_000 ];
  Printf.printf "%d\n" (length "constant");
  Printf.printf "%.1f\n" (weigh 1 0.5 2 1.5 3 2.5 4 3.5 5 6);
  let bytes = Bytes.make 5 '.' in
  fill bytes 3 '#';
  print_endline (Bytes.to_string bytes);
  let numbers = [| 1; -2; 3; 4 |] in
  running_sums numbers 4;
  Array.iter (Printf.printf "%d ") numbers;
  let reals = [| 1.; 2.5 |] in
  let sum = scale reals 2 2. in
  Printf.printf "%.1f %.1f %.1f\n" sum reals.(0) reals.(1);
  ignore (tick ());
  let ticks = List.init 3 (fun _ -> tick ()) in
  List.iter (Printf.printf "%d ") (List.map (difference 100) ticks);
  Printf.printf "%.6f\n" (erf 0.5)
