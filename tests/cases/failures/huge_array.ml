let () = print_string "before\n"; print_int (Array.make (Sys.opaque_identity (1 lsl 45)) 1).(5)
