(* A match generalises its subject, whose effects still happen once and in order. *)
let say text value = print_string text; value

let () =
  match (print_string "a"; Some (fun x -> x)), (print_string "b"; 2) with
  | Some id, n when id n > 5 && id true -> print_endline "guard"
  | Some id, n -> Printf.printf " %d %g %s\n" (id n) (id 2.5) (id "s")
  | None, _ -> ()

let () =
  match say "c" [] with
  | _ :: _ -> ()
  | empty -> Printf.printf " %d %g\n" (List.hd (1 :: empty)) (List.hd (1.5 :: empty))

let recode = function Ok n -> Ok (string_of_float n) | Error _ as error -> error
let () = List.iter (fun r -> match recode r with Ok s | Error s -> print_endline s) [Ok 1.5; Error "bad"]
