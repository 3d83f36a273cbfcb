type 'a t = 'a list = [] | ( :: ) of 'a * 'a list

let rec fold_left f acc = function [] -> acc | x :: rest -> fold_left f (f acc x) rest
let rec fold_right f list acc = match list with [] -> acc | x :: rest -> f x (fold_right f rest acc)

let length list =
  let rec count n = function [] -> n | _ :: rest -> count (n + 1) rest in
  count 0 list

let rec compare_lengths a b =
  match (a, b) with [], [] -> 0 | [], _ -> -1 | _, [] -> 1 | _ :: a, _ :: b -> compare_lengths a b

let rec compare_length_with list n =
  match list with [] -> compare 0 n | _ :: rest -> if n <= 0 then 1 else compare_length_with rest (n - 1)

let is_empty = function [] -> true | _ :: _ -> false
let cons x rest = x :: rest
let hd = function [] -> failwith "hd" | x :: _ -> x
let tl = function [] -> failwith "tl" | _ :: rest -> rest

let rec skip n list = match list with _ :: rest when n > 0 -> skip (n - 1) rest | _ -> list [@@internal]
let nth_opt list n = if n < 0 then invalid_arg "List.nth" else match skip n list with [] -> None | x :: _ -> Some x
let nth list n = match nth_opt list n with Some x -> x | None -> failwith "nth"

let rec rev_append front back = match front with [] -> back | x :: rest -> rev_append rest (x :: back)
let rev list = rev_append list []
let append = ( @ )

let init count f =
  let[@tail_mod_cons] rec from i = if i >= count then [] else let x = f i in x :: from (i + 1) in
  if count < 0 then invalid_arg "List.init" else from 0

(* Traversals. They call their function on the first element first. *)

let rec iter (f : _ -> unit) = function [] -> () | x :: rest -> f x; iter f rest

let iteri (f : int -> _ -> unit) list =
  let rec from i = function [] -> () | x :: rest -> f i x; from (i + 1) rest in
  from 0 list

let[@tail_mod_cons] rec map f = function [] -> [] | x :: rest -> let y = f x in y :: map f rest

let mapi f list =
  let[@tail_mod_cons] rec from i = function [] -> [] | x :: rest -> let y = f i x in y :: from (i + 1) rest in
  from 0 list

let rev_map f list = fold_left (fun acc x -> f x :: acc) [] list

let[@tail_mod_cons] rec filter_map f = function
  | [] -> []
  | x :: rest -> ( match f x with Some y -> y :: filter_map f rest | None -> filter_map f rest)

let concat_map f list =
  let[@tail_mod_cons] rec copy pending list =
    match (pending, list) with
    | y :: pending, _ -> y :: copy pending list
    | [], x :: rest -> copy (f x) rest
    | [], [] -> []
  in
  copy [] list

let concat lists = concat_map (fun list -> list) lists
let flatten = concat

let fold_left_map f initial list =
  let acc = ref initial in
  let mapped = map (fun x -> let next, y = f !acc x in acc := next; y) list in
  (!acc, mapped)

(* Two lists *)

let rec fold_both ~caller f acc a b =
  match (a, b) with
  | [], [] -> acc
  | x :: a, y :: b -> fold_both ~caller f (f acc x y) a b
  | _ -> invalid_arg caller
[@@internal]

let fold_left2 f acc a b = fold_both ~caller:"List.fold_left2" f acc a b
let iter2 f a b = fold_both ~caller:"List.iter2" (fun () x y -> f x y) () a b
let rev_map2 f a b = fold_both ~caller:"List.rev_map2" (fun acc x y -> f x y :: acc) [] a b

(* Two at a time, as in OCaml: with unequal lengths, an odd element out is not given to [f]. *)
let[@tail_mod_cons] rec map2 f a b =
  match (a, b) with
  | [], [] -> []
  | [ x ], [ y ] -> [ f x y ]
  | x :: x' :: a, y :: y' :: b ->
    let z = f x y in
    let z' = f x' y' in
    z :: z' :: map2 f a b
  | _ -> invalid_arg "List.map2"

let rec fold_right2 f a b acc =
  match (a, b) with
  | [], [] -> acc
  | x :: a, y :: b -> f x y (fold_right2 f a b acc)
  | _ -> invalid_arg "List.fold_right2"

let rec for_all2 holds a b =
  match (a, b) with
  | [], [] -> true
  | x :: a, y :: b -> holds x y && for_all2 holds a b
  | _ -> invalid_arg "List.for_all2"

let rec exists2 holds a b =
  match (a, b) with
  | [], [] -> false
  | x :: a, y :: b -> holds x y || exists2 holds a b
  | _ -> invalid_arg "List.exists2"

let[@tail_mod_cons] rec combine a b =
  match (a, b) with [], [] -> [] | x :: a, y :: b -> (x, y) :: combine a b | _ -> invalid_arg "List.combine"

let split pairs = (map fst pairs, map snd pairs)

(* Searching *)

let rec for_all holds = function [] -> true | x :: rest -> holds x && for_all holds rest
let rec exists holds = function [] -> false | x :: rest -> holds x || exists holds rest
let rec mem x = function [] -> false | y :: rest -> equivalent y x || mem x rest
let rec memq x = function [] -> false | y :: rest -> y == x || memq x rest
let rec find holds = function [] -> raise Not_found | x :: rest -> if holds x then x else find holds rest
let rec find_opt holds = function [] -> None | x :: rest -> if holds x then Some x else find_opt holds rest
let rec find_map f = function [] -> None | x :: rest -> ( match f x with None -> find_map f rest | found -> found)

let find_mapi f list =
  let rec from i = function [] -> None | x :: rest -> ( match f i x with None -> from (i + 1) rest | found -> found) in
  from 0 list

let find_index holds list = find_mapi (fun i x -> if holds x then Some i else None) list

(* Selecting *)

let[@tail_mod_cons] rec filter holds = function
  | [] -> []
  | x :: rest -> if holds x then x :: filter holds rest else filter holds rest

let find_all = filter

let filteri holds list =
  let[@tail_mod_cons] rec from i = function
    | [] -> []
    | x :: rest -> if holds i x then x :: from (i + 1) rest else from (i + 1) rest
  in
  from 0 list

let take n list =
  let[@tail_mod_cons] rec first n = function x :: rest when n > 0 -> x :: first (n - 1) rest | _ -> [] in
  if n < 0 then invalid_arg "List.take" else first n list

let drop n list = if n < 0 then invalid_arg "List.drop" else skip n list
let[@tail_mod_cons] rec take_while holds = function x :: rest when holds x -> x :: take_while holds rest | _ -> []
let rec drop_while holds = function x :: rest when holds x -> drop_while holds rest | list -> list

let[@tail_mod_cons] rec partition holds = function
  | [] -> ([], [])
  | x :: rest ->
    if holds x then let yes, no = partition holds rest in (x :: yes, no)
    else let yes, no = partition holds rest in (yes, x :: no)

let partition_map f list =
  let rec sort_out lefts rights = function
    | [] -> (rev lefts, rev rights)
    | x :: rest -> (
      match f x with
      | Either.Left y -> sort_out (y :: lefts) rights rest
      | Either.Right z -> sort_out lefts (z :: rights) rest)
  in
  sort_out [] [] list

(* Association lists *)

let rec assoc key = function [] -> raise Not_found | (k, v) :: rest -> if equivalent k key then v else assoc key rest
let rec assoc_opt key = function [] -> None | (k, v) :: rest -> if equivalent k key then Some v else assoc_opt key rest
let rec mem_assoc key = function [] -> false | (k, _) :: rest -> equivalent k key || mem_assoc key rest
let assq key pairs = snd (find (fun (k, _) -> k == key) pairs)
let assq_opt key pairs = find_map (fun (k, v) -> if k == key then Some v else None) pairs
let mem_assq key pairs = exists (fun (k, _) -> k == key) pairs

let[@tail_mod_cons] rec remove_first holds = function
  | [] -> []
  | x :: rest -> if holds x then rest else x :: remove_first holds rest
[@@internal]

let remove_assoc key pairs = remove_first (fun (k, _) -> equivalent k key) pairs
let remove_assq key pairs = remove_first (fun (k, _) -> k == key) pairs

(* Sorting *)

let[@tail_mod_cons] rec merge compare a b =
  match (a, b) with
  | [], rest | rest, [] -> rest
  | x :: a_rest, y :: b_rest -> if compare x y <= 0 then x :: merge compare a_rest b else y :: merge compare a b_rest

let stable_sort compare list =
  match list with
  | [] | [ _ ] -> list
  | _ ->
    let a = Array.of_list list in
    Internal_sort.alternating_merge_sort compare a;
    Array.to_list a

let sort = stable_sort
let fast_sort = stable_sort
let sort_uniq compare list = Internal_sort.sort_unique compare list (length list)

(* Sequences and comparisons *)

let rec to_seq list : _ Seq.t = fun () -> match list with [] -> Seq.Nil | x :: rest -> Seq.Cons (x, to_seq rest)
let[@tail_mod_cons] rec of_seq (seq : _ Seq.t) = match seq () with Seq.Nil -> [] | Seq.Cons (x, rest) -> x :: of_seq rest

let rec equal equal_elements (a : 'a list) (b : 'a list) =
  match (a, b) with [], [] -> true | x :: a, y :: b -> equal_elements x y && equal equal_elements a b | _ -> false

let rec compare compare_elements (a : 'a list) (b : 'a list) =
  match (a, b) with
  | [], [] -> 0
  | [], _ -> -1
  | _, [] -> 1
  | x :: a, y :: b -> ( match compare_elements x y with 0 -> compare compare_elements a b | order -> order)
