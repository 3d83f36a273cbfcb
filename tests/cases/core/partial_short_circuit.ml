(* && and || skip their second operand only when they are given both at once. *)
let say text value = print_string text; value
let show truth = print_endline (string_of_bool truth)
let () = show (( && ) (say "a" false) (say "b" true))
let () = show ((( && ) (say "a" false)) (say "b" true))
let () = show (say "b" true |> ( && ) (say "a" false))
let () = show (( || ) (say "a" true) @@ say "b" true)
let () = show ((( |> ) (say "a" true)) (say "b" not))
