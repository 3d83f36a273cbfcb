type 'a t = unit -> 'a node
and 'a node = Nil | Cons of 'a * 'a t

exception Forced_twice

(* Consuming *)

let is_empty (seq : 'a t) = match seq () with Nil -> true | Cons _ -> false
let uncons (seq : 'a t) = match seq () with Nil -> None | Cons (x, rest) -> Some (x, rest)
let rec iter (f : 'a -> unit) (seq : 'a t) = match seq () with Nil -> () | Cons (x, rest) -> f x; iter f rest
let rec fold_left f acc (seq : 'a t) = match seq () with Nil -> acc | Cons (x, rest) -> fold_left f (f acc x) rest
let length seq = fold_left (fun n _ -> n + 1) 0 seq
let iteri (f : int -> 'a -> unit) seq = ignore (fold_left (fun i x -> f i x; i + 1) 0 seq)
let fold_lefti f acc seq = snd (fold_left (fun (i, acc) x -> (i + 1, f acc i x)) (0, acc) seq)
let rec for_all holds (seq : 'a t) = match seq () with Nil -> true | Cons (x, rest) -> holds x && for_all holds rest
let exists holds seq = not (for_all (fun x -> not (holds x)) seq)

let find_mapi f (seq : 'a t) =
  let rec from i seq =
    match seq () with Nil -> None | Cons (x, rest) -> ( match f i x with None -> from (i + 1) rest | found -> found)
  in
  from 0 seq

let find_map f seq = find_mapi (fun _ x -> f x) seq
let find holds seq = find_mapi (fun _ x -> if holds x then Some x else None) seq
let find_index holds seq = find_mapi (fun i x -> if holds x then Some i else None) seq

(* Consuming two. The second is not forced once the first has ended. *)

let rec fold_left2 f acc (a : 'a t) (b : 'b t) =
  match a () with
  | Nil -> acc
  | Cons (x, a) -> ( match b () with Nil -> acc | Cons (y, b) -> fold_left2 f (f acc x y) a b)

let iter2 f a b = fold_left2 (fun () x y -> f x y) () a b

let rec for_all2 holds (a : 'a t) (b : 'b t) =
  match a () with
  | Nil -> true
  | Cons (x, a) -> ( match b () with Nil -> true | Cons (y, b) -> holds x y && for_all2 holds a b)

let exists2 holds a b = not (for_all2 (fun x y -> not (holds x y)) a b)

let rec compare order (a : 'a t) (b : 'b t) =
  match (a (), b ()) with
  | Nil, Nil -> 0
  | Nil, Cons _ -> -1
  | Cons _, Nil -> 1
  | Cons (x, a), Cons (y, b) -> ( match order x y with 0 -> compare order a b | result -> result)

let equal holds a b = compare (fun x y -> if holds x y then 0 else 1) a b = 0

(* Making *)

let empty : 'a t = fun () -> Nil
let cons x rest : 'a t = fun () -> Cons (x, rest)
let return x : 'a t = fun () -> Cons (x, empty)
let rec ints n : int t = fun () -> Cons (n, ints (n + 1))
let rec repeat x : 'a t = fun () -> Cons (x, repeat x)
let rec forever f : 'a t = fun () -> Cons (f (), forever f)

let init count f : 'a t =
  let rec from i () = if i < count then Cons (f i, from (i + 1)) else Nil in
  if count < 0 then invalid_arg "Seq.init" else from 0

let unfold f initial : 'a t =
  let rec from state () = match f state with None -> Nil | Some (x, next) -> Cons (x, from next) in
  from initial

let iterate f x : 'a t =
  let rec after x () = let y = f x in Cons (y, after y) in
  cons x (after x)

let of_dispenser next : 'a t =
  let rec seq () = match next () with None -> Nil | Some x -> Cons (x, seq) in
  seq

let to_dispenser (seq : 'a t) =
  let remaining = ref seq in
  fun () -> match !remaining () with Nil -> None | Cons (x, rest) -> remaining := rest; Some x

(* Transforming. The function stays outside the recursion, so that a known one is called directly. *)

let map f (seq : 'a t) : 'b t =
  let rec from seq () = match seq () with Nil -> Nil | Cons (x, rest) -> Cons (f x, from rest) in
  from seq

let mapi f (seq : 'a t) : 'b t =
  let rec from i seq () = match seq () with Nil -> Nil | Cons (x, rest) -> Cons (f i x, from (i + 1) rest) in
  from 0 seq

let filter holds (seq : 'a t) : 'a t =
  let rec from seq () =
    match seq () with Nil -> Nil | Cons (x, rest) -> if holds x then Cons (x, from rest) else from rest ()
  in
  from seq

let filter_map f (seq : 'a t) : 'b t =
  let rec from seq () =
    match seq () with
    | Nil -> Nil
    | Cons (x, rest) -> ( match f x with Some y -> Cons (y, from rest) | None -> from rest ())
  in
  from seq

let scan f initial (seq : 'a t) : 'b t =
  let rec after state seq () =
    match seq () with Nil -> Nil | Cons (x, rest) -> let next = f state x in Cons (next, after next rest)
  in
  cons initial (after initial seq)

let take count (seq : 'a t) : 'a t =
  let rec first count seq () =
    if count = 0 then Nil else match seq () with Nil -> Nil | Cons (x, rest) -> Cons (x, first (count - 1) rest)
  in
  if count < 0 then invalid_arg "Seq.take" else first count seq

let drop count (seq : 'a t) : 'a t =
  let rec skip count seq () = match seq () with Cons (_, rest) when count > 0 -> skip (count - 1) rest () | node -> node in
  if count < 0 then invalid_arg "Seq.drop" else if count = 0 then seq else skip count seq

let take_while holds (seq : 'a t) : 'a t =
  let rec from seq () = match seq () with Cons (x, rest) when holds x -> Cons (x, from rest) | _ -> Nil in
  from seq

let drop_while holds (seq : 'a t) : 'a t =
  let rec from seq () = match seq () with Cons (x, rest) when holds x -> from rest () | node -> node in
  from seq

let rec group equal (seq : 'a t) : 'a t t =
 fun () ->
  match seq () with
  | Nil -> Nil
  | Cons (x, rest) -> Cons (cons x (take_while (equal x) rest), group equal (drop_while (equal x) rest))

let rec memoize (seq : 'a t) : 'a t =
  let node = lazy (match seq () with Nil -> Nil | Cons (x, rest) -> Cons (x, memoize rest)) in
  fun () -> force node

let rec once (seq : 'a t) : 'a t =
  let was_forced = ref false in
  fun () ->
    if !was_forced then raise Forced_twice;
    was_forced := true;
    match seq () with Nil -> Nil | Cons (x, rest) -> Cons (x, once rest)

(* Combining *)

let rec append (a : 'a t) (b : 'a t) : 'a t = fun () -> match a () with Nil -> b () | Cons (x, rest) -> Cons (x, append rest b)

let flat_map (f : 'a -> 'b t) (seq : 'a t) : 'b t =
  let rec next_outer seq () = match seq () with Nil -> Nil | Cons (x, rest) -> next_inner (f x) rest ()
  and next_inner inner outer () =
    match inner () with Nil -> next_outer outer () | Cons (y, rest) -> Cons (y, next_inner rest outer)
  in
  next_outer seq

let concat_map = flat_map
let concat seqs = flat_map (fun seq -> seq) seqs

let cycle (seq : 'a t) : 'a t =
  let rec again () = append seq again () in
  fun () -> match seq () with Nil -> Nil | Cons (x, rest) -> Cons (x, append rest again)

let map2 f (a : 'a t) (b : 'b t) : 'c t =
  let rec from a b () =
    match a () with Nil -> Nil | Cons (x, a) -> ( match b () with Nil -> Nil | Cons (y, b) -> Cons (f x y, from a b))
  in
  from a b

let zip a b = map2 (fun x y -> (x, y)) a b

let rec interleave (a : 'a t) (b : 'a t) : 'a t =
 fun () -> match a () with Nil -> b () | Cons (x, rest) -> Cons (x, interleave b rest)

let sorted_merge order (a : 'a t) (b : 'a t) : 'a t =
  let rec merge left right =
    match (left, right) with
    | Nil, node | node, Nil -> node
    | Cons (x, a), Cons (y, b) ->
      if order x y <= 0 then Cons (x, fun () -> merge (a ()) right) else Cons (y, fun () -> merge left (b ()))
  in
  fun () -> let left = a () in merge left (b ())

let unzip pairs = (map fst pairs, map snd pairs)
let split = unzip
let partition holds seq = (filter holds seq, filter (fun x -> not (holds x)) seq)
let partition_map f seq = (filter_map (fun x -> Either.find_left (f x)) seq, filter_map (fun x -> Either.find_right (f x)) seq)

(* The first elements of the rows that have one, and what is left of those rows. *)
let heads_and_tails rows = unzip (filter_map uncons rows) [@@internal]

let rec transpose (rows : 'a t t) : 'a t t =
 fun () ->
  let heads, tails = heads_and_tails rows in
  if is_empty heads then Nil else Cons (heads, transpose tails)

(* Diagonal by diagonal, so that every pair is reached even if both sequences are endless. *)
let map_product f a b =
  let rec diagonals started rows () =
    match rows () with
    | Nil -> transpose started ()
    | Cons (row, rows) -> (
      let heads, tails = heads_and_tails started in
      match row () with
      | Nil -> Cons (heads, diagonals tails rows)
      | Cons (x, row) -> Cons (cons x heads, diagonals (cons row tails) rows))
  in
  concat (diagonals empty (map (fun x -> map (fun y -> f x y) b) a))

let product a b = map_product (fun x y -> (x, y)) a b
