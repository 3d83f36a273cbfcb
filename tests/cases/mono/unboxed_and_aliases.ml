(* An unboxed type is its field to [==] and to hashing. A lazy operator under another name is strict. *)
type wrapped = Wrapped of int list [@@unboxed]
type named = { name : string } [@@unboxed]

let numbers = List.init 3 succ
let say text value = print_string text; value
let both = ( && )
let pipe = ( |> )

let () =
  Printf.printf "%b %b\n" (Wrapped numbers == Wrapped numbers) (Wrapped numbers == Wrapped (List.init 3 succ));
  Printf.printf "%d %d\n" (Hashtbl.hash (Wrapped numbers, 1)) (Hashtbl.hash { name = "n" });
  Printf.printf " %b\n" (both (say "left" false) (say "right" true));
  Printf.printf " %d\n" (pipe (say "value" 1) (say "function" succ))
