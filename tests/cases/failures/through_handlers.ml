(* The place is that of the first raise, however many handlers pass the exception on. *)
exception Lost of int * string
let rec descend n =
  if n = 0 then raise (Lost (7, "here"))
  else try 1 + descend (n - 1) with Not_found -> 0
let () = print_string "before\n"; print_int (descend (Sys.opaque_identity 100))
