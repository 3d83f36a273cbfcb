(* The library has the types of OCaml, even where its code would allow more. *)
let () = List.iter (fun x y -> print_int (x + y)) [ 1; 2 ]
