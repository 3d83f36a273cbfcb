(* The operands of binding operators run from left to right, and each operator runs before the next operand. *)
let say text value = print_string text; value
let ( let* ) x f = say "[let]" (); f x
let ( and* ) a b = say "[and]" (a, b)

let () =
  let* a = say "a" 1 and* b = say "b" 2 and* c = (let* d = say "d" 3 and* e = say "e" 4 in d * e) in
  print_int (a + b + c)
