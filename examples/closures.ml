(* Functions as values, in plain MinCaml. Compare `--emit closure` at -O0, where each function that has
   free variables becomes a closure, with the same at -O2. *)
let rec derivative f =
  let step = 1e-6 in
  let rec slope x = (f (x +. step) -. f (x -. step)) /. (2. *. step) in
  slope
in
let rec newton f guess =
  let better = guess -. (f guess /. derivative f guess) in
  if abs_float (better -. guess) < 1e-12 then better else newton f better
in
let rec square_root a =
  let rec error x = (x *. x) -. a in
  newton error a
in
print_float (square_root 2.);
print_newline ();
print_float (newton sin 3.);
print_newline ()
