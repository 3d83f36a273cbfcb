(* The smallest program. Try `mincc run hello.ml`, then `mincc hello.ml --emit asm`. *)
let () = print_endline "Hello, world!"
