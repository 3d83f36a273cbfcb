(* Loops whose checks the optimiser moves or removes must still fail on the right turn, after the right effects. *)
let show a = Array.iter (Printf.printf " %d") a; print_newline ()

let attempt name size loop =
  let a = Array.init size (fun i -> i) in
  print_string name;
  (try loop a with Invalid_argument _ -> print_string " (out of bounds)" | Division_by_zero -> print_string " (zero)");
  show a

let[@inline never] fill first last offset a = for i = first to last do a.(i + offset) <- -i done
let[@inline never] stride last step a = for i = 0 to last do a.(i * step) <- 9 done
let[@inline never] down first a = for i = first downto -1 do a.(i) <- a.(i) * 2 done
let[@inline never] divide n by a = for i = 0 to n do a.(i) <- 7; a.(i) <- 100 / by done
let[@inline never] sum_into k b a = for i = 0 to Array.length a - 1 do a.(k) <- a.(k) + b.(i) done
let[@inline never] ring start step size a =
  let at = ref start in
  for i = 0 to Array.length a - 1 do at := (!at + step) mod size; a.(i) <- !at done

let[@inline never] grid rows columns a =
  let rec visit i j =
    if i >= rows then () else if j >= columns then visit (i + 1) 0
    else (a.((i * columns) + j) <- (10 * i) + j; visit i (j + 1))
  in
  visit 0 0

let[@inline never] parity x = if x mod 2 = 0 then x / 2 else if x mod 4 = 3 then 1 else if x mod 4 = 1 then 2 else 3

let () =
  List.iter
    (fun (first, last, offset) -> attempt "fill" 5 (fill first last offset))
    [ (0, 4, 0); (0, 5, 0); (1, 3, -2); (3, 2, 100); (max_int - 2, max_int, min_int + 3); (0, max_int, 2) ];
  List.iter (fun (last, step) -> attempt "stride" 5 (stride last step)) [ (2, 2); (3, 2); (4, 1 lsl 61); (1, -1) ];
  attempt "down" 4 (down 3);
  List.iter (fun (n, by) -> attempt "divide" 3 (divide n by)) [ (2, 5); (2, 0); (-1, 0) ];
  attempt "aliased" 5 (fun a -> sum_into 2 a a);
  attempt "short" 5 (sum_into 0 [| 1; 2 |]);
  List.iter
    (fun (start, step, size) -> attempt "ring" 4 (ring start step size))
    [ (0, 3, 5); (0, -3, 5); (0, 11, 5); (1, 4, -3); (min_int, 1, max_int); (max_int - 1, 1, max_int); (0, 1, 0) ];
  List.iter (fun (rows, columns) -> attempt "grid" 6 (grid rows columns)) [ (2, 3); (3, 3); (4, 0); (0, 4) ];
  show (Array.map parity [| -6; -5; -3; 0; 5; 7; min_int; max_int |])
