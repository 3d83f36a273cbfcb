let pair : (_, _, _, _, _, _) format6 = "%d,%s"
let () = Printf.printf (pair ^^ "\n") 1 "one"
let () = Scanf.sscanf "2,two" pair (fun n s -> print_endline (Printf.sprintf pair (n + 1) s))

let log verbose format = if verbose then Printf.fprintf stdout format else Printf.ifprintf stdout format
let () = log true "%s %.1f\n" "shown" 1.5; log false "%d\n" 2
let () = Printf.printf (if Sys.opaque_identity true then "%d\n" else "%x\n") 255
let fail format = Printf.ksprintf failwith format
let () = try fail "%s=%d" "x" 3 with Failure text -> print_endline text
