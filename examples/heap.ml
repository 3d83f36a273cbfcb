(* A priority queue as a functor with an abstract type. Each application gets code of its own, in which
   `Element.compare` is a direct call or a single instruction. *)

module type Ordered = sig
  type t
  val compare : t -> t -> int
end

module Leftist_heap (Element : Ordered) : sig
  type t
  val empty : t
  val add : Element.t -> t -> t
  val take_least : t -> (Element.t * t) option
end = struct
  (* The rank is the length of the rightmost path. It is never greater on the right than on the left,
     so `merge`, which follows that path, takes logarithmic time. *)
  type t = Leaf | Node of { rank : int; least : Element.t; left : t; right : t }

  let empty = Leaf
  let rank = function Leaf -> 0 | Node node -> node.rank

  let node least a b =
    let left, right = if rank a >= rank b then (a, b) else (b, a) in
    Node { rank = rank right + 1; least; left; right }

  let rec merge a b =
    match (a, b) with
    | Leaf, heap | heap, Leaf -> heap
    | Node first, Node second ->
      if Element.compare first.least second.least <= 0 then node first.least first.left (merge first.right b)
      else node second.least second.left (merge a second.right)

  let add element heap = merge (node element Leaf Leaf) heap
  let take_least = function Leaf -> None | Node { least; left; right; _ } -> Some (least, merge left right)
end

module Heap_sort (Element : Ordered) = struct
  module Heap = Leftist_heap (Element)

  let sort elements = List.fold_right Heap.add elements Heap.empty |> Seq.unfold Heap.take_least |> List.of_seq
end

module Numbers = Heap_sort (Int)

module By_length = Heap_sort (struct
  type t = string
  let compare a b = compare (String.length a, a) (String.length b, b)
end)

let () =
  Numbers.sort [ 31; 4; 15; 9; 26; 5; 35; 8 ] |> List.map string_of_int |> String.concat " " |> print_endline;
  By_length.sort [ "parse"; "type"; "monomorphise"; "inline"; "allocate"; "emit" ] |> String.concat " " |> print_endline
