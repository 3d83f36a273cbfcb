(* A generalised value is computed once, whatever the number of types at which it is used. *)
let noisy text value = print_string text; value
let empty = noisy "once " []
let nothing = noisy "again " None
let pair = noisy "pair " (3, [])
let identity = print_string "sequence "; fun x -> x
let first, second = ((fun x -> x), fun _ y -> y)
let unused = noisy "unused\n" []

let () =
  Printf.printf "%d %d\n" (List.length (1 :: empty)) (List.length (1.5 :: 2.5 :: empty));
  Printf.printf "%d %s\n" (Option.value nothing ~default:1) (Option.value nothing ~default:"s");
  Printf.printf "%d %d\n" (fst pair + List.length ("a" :: snd pair)) (List.length ((1, 2.) :: snd pair));
  Printf.printf "%d %g\n" (identity 1) (identity 2.5);
  Printf.printf "%d %s %c\n" (first 1) (first "s") (second 1.5 'c')

(* [as] gives a value a type of its own. *)
let map_ok f = function Ok x -> Ok (f x) | Error _ as failure -> failure
let map_some f = function None as none -> none | Some x -> Some (f x)

let () =
  List.iter
    (fun r -> match map_ok float_of_int r with Ok x -> print_float x | Error text -> print_string text)
    [ Ok 1; Error " error " ];
  print_endline (Option.value (map_some string_of_int None) ~default:"none")
