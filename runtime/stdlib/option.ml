let none = None
let some x = Some x
let value option ~default = match option with Some x -> x | None -> default
let get = function Some x -> x | None -> invalid_arg "option is None"
let bind option f = match option with Some x -> f x | None -> None
let join = function Some option -> option | None -> None
let map f = function Some x -> Some (f x) | None -> None
let fold ~none ~some = function Some x -> some x | None -> none
let iter f = function Some x -> f x | None -> ()
let is_none = function None -> true | Some _ -> false
let is_some = function None -> false | Some _ -> true

let equal equal (a : 'a option) (b : 'a option) =
  match (a, b) with Some x, Some y -> equal x y | None, None -> true | _ -> false

let compare compare (a : 'a option) (b : 'a option) =
  match (a, b) with Some x, Some y -> compare x y | None, None -> 0 | None, Some _ -> -1 | Some _, None -> 1

let to_result ~none = function Some x -> Ok x | None -> Error none
let to_list = function Some x -> [ x ] | None -> []
let to_seq = function Some x -> Seq.return x | None -> Seq.empty

(* Last, so that the types above are shown with `option`. *)
type 'a t = 'a option = None | Some of 'a
