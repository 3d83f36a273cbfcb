module type ORDER = sig type t val compare : t -> t -> int end

module Reverse (O : ORDER) = struct type t = O.t let compare a b = O.compare b a end
module Derived (Base : ORDER) (Change : functor (O : ORDER) -> ORDER) = Set.Make (Change (Base))

(* Outside [Derived], the elements are known to be ints again. *)
module Descending = Derived (Int) (Reverse)
let () = Descending.(iter print_int (of_list [1; 3; 2])); print_newline ()

(* Two applications to one name have one type, but each its own state and exceptions. *)
module Counter (O : ORDER) = struct
  type t = Count of int
  exception Stop
  let count = ref 0
  let next () = incr count; Count !count
end
module A = Counter (Int)
module B = Counter (Int)
let () = List.iter (fun (A.Count n) -> print_int n) (let a = A.next () in let b = A.next () in [a; b; B.next ()])
let () = try raise A.Stop with B.Stop -> print_endline " same" | A.Stop -> print_endline " distinct"

module Table : module type of Hashtbl = Hashtbl
let () = let table = Table.create 1 in Table.add table 1.5 "x"; print_endline (Table.find table 1.5)
