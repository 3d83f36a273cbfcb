let[@inline never] get a i = a.(i)
let () = print_string "before\n"; print_int (get [| 1; 2 |] (Sys.opaque_identity 2))
