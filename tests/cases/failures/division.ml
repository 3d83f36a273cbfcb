let[@inline never] divide a b = a / b
let () = print_string "before\n"; print_int (divide 1 (Sys.opaque_identity 0))
