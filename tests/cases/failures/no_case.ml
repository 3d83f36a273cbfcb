let first = function x :: _ -> x
let () = print_string "before\n"; print_int (first (Sys.opaque_identity []))
