(* Chained hashing. Buckets, their order and the moments of growth are OCaml's, so traversals visit
   bindings in OCaml's order. A cell keeps its key's hash: growing hashes nothing, and a search
   compares keys only when their hashes are equal. *)

type ('k, 'v) chain = End | Cell of { hash : int; mutable key : 'k; mutable value : 'v; mutable next : ('k, 'v) chain }
[@@internal]

type ('k, 'v) t = {
  mutable count : int;
  mutable buckets : ('k, 'v) chain array;
  seed : int;
  first_size : int;
  mutable traversals : int;  (* how many are running: growth must then leave their cells alone *)
}
[@@abstract]

type statistics = { num_bindings : int; num_buckets : int; max_bucket_length : int; bucket_histogram : int array }

let seeded_hash_param = hash_value
let hash_param meaningful total x = hash_value meaningful total 0 x
let seeded_hash seed x = hash_value 10 100 seed x
let hash x = hash_value 10 100 0 x

external random_seed : unit -> int = "mincc_random_seed" [@@internal]
let is_random_by_default = ref false [@@internal]
let randomize () = is_random_by_default := true
let is_randomized () = !is_random_by_default

(* A new array's pointers are null, which is how [End] is held. *)
let new_buckets size : ('k, 'v) chain array = Array.unsafe_create size [@@internal]

let create ?(random = !is_random_by_default) expected =
  let size = ref 16 in
  while !size < expected && !size < 1 lsl 53 do size := 2 * !size done;
  let seed = if random then random_seed () land 0x3FFF_FFFF else 0 in
  { count = 0; buckets = new_buckets !size; seed; first_size = !size; traversals = 0 }

let length table = table.count
let clear table = if table.count > 0 then (table.count <- 0; Array.unsafe_fill table.buckets 0 (Array.length table.buckets) End)

let reset table =
  if Array.length table.buckets = table.first_size then clear table
  else (table.count <- 0; table.buckets <- new_buckets table.first_size)

let[@tail_mod_cons] rec copy_chain = function
  | End -> End
  | Cell { hash; key; value; next } -> Cell { hash; key; value; next = copy_chain next }
[@@internal]

let copy table = { table with buckets = Array.map copy_chain table.buckets; traversals = 0 }

(* Bucket i splits into buckets i and i + size, by one more bit of the hash. *)
let[@inline never] grow table =
  let old = if table.traversals > 0 then Array.map copy_chain table.buckets else table.buckets in
  let size = Array.length old in
  let buckets = new_buckets (2 * size) in
  let[@inline] link last index chain =
    match last with End -> Array.unsafe_set buckets index chain | Cell previous -> previous.next <- chain
  in
  for index = 0 to size - 1 do
    let rec split low high = function
      | End -> link low index End; link high (index + size) End
      | Cell { hash; next; _ } as cell ->
        if hash land size = 0 then (link low index cell; split cell high next)
        else (link high (index + size) cell; split low cell next)
    in
    split End End (Array.unsafe_get old index)
  done;
  table.buckets <- buckets
[@@internal]

(* Operations on one key, given its hash and the equality of keys *)

let[@inline] index_of table hash = hash land (Array.length table.buckets - 1) [@@internal]
let[@inline] bucket table hash = Array.unsafe_get table.buckets (index_of table hash) [@@internal]

let insert table hash key value =
  Array.unsafe_set table.buckets (index_of table hash) (Cell { hash; key; value; next = bucket table hash });
  table.count <- table.count + 1;
  if table.count > 2 * Array.length table.buckets then grow table
[@@internal]

let[@inline] search equal table hash key =
  let rec along = function
    | Cell cell when not (cell.hash = hash && equal key cell.key) -> along cell.next
    | chain -> chain
  in
  along (bucket table hash)
[@@internal]

let[@inline] value_of = function Cell cell -> cell.value | End -> raise Not_found [@@internal]
let[@inline] value_opt = function Cell cell -> Some cell.value | End -> None [@@internal]
let[@inline] is_cell = function Cell _ -> true | End -> false [@@internal]

let[@inline] overwrite equal table hash key value =
  match search equal table hash key with
  | Cell cell -> cell.key <- key; cell.value <- value
  | End -> insert table hash key value
[@@internal]

let[@inline] search_all equal table hash key =
  let[@tail_mod_cons] rec along = function
    | End -> []
    | Cell cell -> if cell.hash = hash && equal key cell.key then cell.value :: along cell.next else along cell.next
  in
  along (bucket table hash)
[@@internal]

let[@inline] unlink table buckets index previous next =
  table.count <- table.count - 1;
  match previous with End -> Array.unsafe_set buckets index next | Cell cell -> cell.next <- next
[@@internal]

let[@inline] delete equal table hash key =
  let rec along previous = function
    | End -> ()
    | Cell cell as here ->
      if cell.hash = hash && equal key cell.key then unlink table table.buckets (index_of table hash) previous cell.next
      else along here cell.next
  in
  along End (bucket table hash)
[@@internal]

(* Traversals *)

let[@inline] traversing table work =
  table.traversals <- table.traversals + 1;
  match work table.buckets with
  | result -> table.traversals <- table.traversals - 1; result
  | exception failure -> table.traversals <- table.traversals - 1; reraise failure
[@@internal]

let fold f table initial =
  let rec along acc = function End -> acc | Cell { key; value; next; _ } -> along (f key value acc) next in
  traversing table (fun buckets -> Array.fold_left along initial buckets)

let iter f table = fold (fun key value () -> f key value) table ()

let filter_map_inplace f table =
  let rec along buckets index previous = function
    | End -> ()
    | Cell cell as here -> (
      match f cell.key cell.value with
      | Some value -> cell.value <- value; along buckets index here cell.next
      | None -> unlink table buckets index previous cell.next; along buckets index previous cell.next)
  in
  traversing table (fun buckets -> Array.iteri (fun index chain -> along buckets index End chain) buckets)

let to_seq table : _ Seq.t =
  let buckets = table.buckets in
  let rec from index chain () =
    match chain with
    | Cell { key; value; next; _ } -> Seq.Cons ((key, value), from index next)
    | End -> if index = Array.length buckets then Seq.Nil else from (index + 1) buckets.(index) ()
  in
  from 0 End

let to_seq_keys table = Seq.map fst (to_seq table)
let to_seq_values table = Seq.map snd (to_seq table)

let stats table =
  let rec chain_length n = function End -> n | Cell cell -> chain_length (n + 1) cell.next in
  let lengths = Array.map (chain_length 0) table.buckets in
  let max_bucket_length = Array.fold_left max 0 lengths in
  let bucket_histogram = Array.make (max_bucket_length + 1) 0 in
  Array.iter (fun n -> bucket_histogram.(n) <- bucket_histogram.(n) + 1) lengths;
  { num_bindings = table.count; num_buckets = Array.length lengths; max_bucket_length; bucket_histogram }

(* Tables with structural keys *)

let[@inline] locate table key = search equivalent table (seeded_hash table.seed key) key [@@internal]
let add table key value = insert table (seeded_hash table.seed key) key value
let replace table key value = overwrite equivalent table (seeded_hash table.seed key) key value
let remove table key = delete equivalent table (seeded_hash table.seed key) key
let find table key = value_of (locate table key)
let find_opt table key = value_opt (locate table key)
let find_all table key = search_all equivalent table (seeded_hash table.seed key) key
let mem table key = is_cell (locate table key)
let add_seq table seq = Seq.iter (fun (key, value) -> add table key value) seq
let replace_seq table seq = Seq.iter (fun (key, value) -> replace table key value) seq
let of_seq seq = let table = create 16 in replace_seq table seq; table

let rebuild ?random table =
  let fresh = { (create ?random (Array.length table.buckets)) with first_size = table.first_size } in
  List.iter (fun (key, value) -> add fresh key value) (fold (fun key value rest -> (key, value) :: rest) table []);
  fresh

(* Tables with the program's own hash and equality *)

module type HashedType = sig
  type t
  val equal : t -> t -> bool
  val hash : t -> int
end

module type SeededHashedType = sig
  type t
  val equal : t -> t -> bool
  val seeded_hash : int -> t -> int
end

module type Operations = sig
  type key
  type 'a t
  val clear : 'a t -> unit
  val reset : 'a t -> unit
  val copy : 'a t -> 'a t
  val add : 'a t -> key -> 'a -> unit
  val remove : 'a t -> key -> unit
  val find : 'a t -> key -> 'a
  val find_opt : 'a t -> key -> 'a option
  val find_all : 'a t -> key -> 'a list
  val replace : 'a t -> key -> 'a -> unit
  val mem : 'a t -> key -> bool
  val iter : (key -> 'a -> unit) -> 'a t -> unit
  val filter_map_inplace : (key -> 'a -> 'a option) -> 'a t -> unit
  val fold : (key -> 'a -> 'acc -> 'acc) -> 'a t -> 'acc -> 'acc
  val length : 'a t -> int
  val stats : 'a t -> statistics
  val to_seq : 'a t -> (key * 'a) Seq.t
  val to_seq_keys : 'a t -> key Seq.t
  val to_seq_values : 'a t -> 'a Seq.t
  val add_seq : 'a t -> (key * 'a) Seq.t -> unit
  val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
  val of_seq : (key * 'a) Seq.t -> 'a t
end
[@@internal]

module type S = sig
  include Operations
  val create : int -> 'a t
end

module type SeededS = sig
  include Operations
  val create : ?random:bool -> int -> 'a t
end

type ('k, 'v) table = ('k, 'v) t [@@internal]

module MakeSeeded (Key : SeededHashedType) = struct
  type key = Key.t
  type 'a t = Table of (key, 'a) table [@@abstract] [@@unboxed]

  let create ?random expected = Table (create ?random expected)
  let clear (Table table) = clear table
  let reset (Table table) = reset table
  let copy (Table table) = Table (copy table)
  let length (Table table) = length table
  let stats (Table table) = stats table
  let[@inline] hash_in table (key : key) = Key.seeded_hash table.seed key [@@internal]
  let[@inline] locate table key = search Key.equal table (hash_in table key) key [@@internal]
  let add (Table table) key value = insert table (hash_in table key) key value
  let replace (Table table) key value = overwrite Key.equal table (hash_in table key) key value
  let remove (Table table) key = delete Key.equal table (hash_in table key) key
  let find (Table table) key = value_of (locate table key)
  let find_opt (Table table) key = value_opt (locate table key)
  let find_all (Table table) key = search_all Key.equal table (hash_in table key) key
  let mem (Table table) key = is_cell (locate table key)
  let iter f (Table table) = iter f table
  let fold f (Table table) initial = fold f table initial
  let filter_map_inplace f (Table table) = filter_map_inplace f table
  let to_seq (Table table) = to_seq table
  let to_seq_keys (Table table) = to_seq_keys table
  let to_seq_values (Table table) = to_seq_values table
  let add_seq table seq = Seq.iter (fun (key, value) -> add table key value) seq
  let replace_seq table seq = Seq.iter (fun (key, value) -> replace table key value) seq
  let of_seq seq = let table = create ~random:false 16 in replace_seq table seq; table
end

module Make (Key : HashedType) = struct
  include MakeSeeded (struct
    type t = Key.t
    let equal = Key.equal
    let seeded_hash (_ : int) key = Key.hash key
  end)

  let create expected = create ~random:false expected
end
