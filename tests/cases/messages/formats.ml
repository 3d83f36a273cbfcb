let swapped () = Printf.printf "%d %s\n" "a" 1
let () = Printf.printf "%d %d\n" 1
let extra () = Printf.printf "%d\n" 1 2
let text = "hello"
let variable () = Printf.printf text
let unknown () = Printf.printf "%y"
