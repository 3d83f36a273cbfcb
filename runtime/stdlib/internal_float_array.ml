(* Float.Array. Every float array is already flat, so this is Array at one type. *)

include Array

type t = float array

let length (a : t) = length a
let create = create_float
let make count (x : float) = make count x
let init count (f : int -> float) = init count f
let of_list (list : float list) = of_list list
let mem_ieee x (a : t) = exists (fun y -> x = y) a
let map_to_array f (a : t) = map f a
let map_from_array f a : t = map f a
