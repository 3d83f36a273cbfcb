(* Euclid's algorithm, in plain MinCaml: the whole program is one expression.
   The recursive call is a tail call, so it compiles to a loop. *)
let rec gcd a b = if b = 0 then a else gcd b (a mod b) in
let a = read_int () in
let b = read_int () in
print_int (gcd a b);
print_newline ()
