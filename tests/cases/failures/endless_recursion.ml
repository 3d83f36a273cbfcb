let rec down n = 1 + down (n + 1) * down n
let () = print_string "before\n"; print_int (down 0)
