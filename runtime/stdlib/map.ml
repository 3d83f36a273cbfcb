module type OrderedType = Internal_tree.OrderedType

module type S = sig
  type key
  type +'a t
  val empty : 'a t
  val add : key -> 'a -> 'a t -> 'a t
  val add_to_list : key -> 'a -> 'a list t -> 'a list t
  val update : key -> ('a option -> 'a option) -> 'a t -> 'a t
  val singleton : key -> 'a -> 'a t
  val remove : key -> 'a t -> 'a t
  val merge : (key -> 'a option -> 'b option -> 'c option) -> 'a t -> 'b t -> 'c t
  val union : (key -> 'a -> 'a -> 'a option) -> 'a t -> 'a t -> 'a t
  val cardinal : 'a t -> int
  val bindings : 'a t -> (key * 'a) list
  val min_binding : 'a t -> key * 'a
  val min_binding_opt : 'a t -> (key * 'a) option
  val max_binding : 'a t -> key * 'a
  val max_binding_opt : 'a t -> (key * 'a) option
  val choose : 'a t -> key * 'a
  val choose_opt : 'a t -> (key * 'a) option
  val find : key -> 'a t -> 'a
  val find_opt : key -> 'a t -> 'a option
  val find_first : (key -> bool) -> 'a t -> key * 'a
  val find_first_opt : (key -> bool) -> 'a t -> (key * 'a) option
  val find_last : (key -> bool) -> 'a t -> key * 'a
  val find_last_opt : (key -> bool) -> 'a t -> (key * 'a) option
  val iter : (key -> 'a -> unit) -> 'a t -> unit
  val fold : (key -> 'a -> 'acc -> 'acc) -> 'a t -> 'acc -> 'acc
  val map : ('a -> 'b) -> 'a t -> 'b t
  val mapi : (key -> 'a -> 'b) -> 'a t -> 'b t
  val filter : (key -> 'a -> bool) -> 'a t -> 'a t
  val filter_map : (key -> 'a -> 'b option) -> 'a t -> 'b t
  val partition : (key -> 'a -> bool) -> 'a t -> 'a t * 'a t
  val split : key -> 'a t -> 'a t * 'a option * 'a t
  val is_empty : 'a t -> bool
  val mem : key -> 'a t -> bool
  val equal : ('a -> 'a -> bool) -> 'a t -> 'a t -> bool
  val compare : ('a -> 'a -> int) -> 'a t -> 'a t -> int
  val for_all : (key -> 'a -> bool) -> 'a t -> bool
  val exists : (key -> 'a -> bool) -> 'a t -> bool
  val to_list : 'a t -> (key * 'a) list
  val of_list : (key * 'a) list -> 'a t
  val to_seq : 'a t -> (key * 'a) Seq.t
  val to_rev_seq : 'a t -> (key * 'a) Seq.t
  val to_seq_from : key -> 'a t -> (key * 'a) Seq.t
  val add_seq : (key * 'a) Seq.t -> 'a t -> 'a t
  val of_seq : (key * 'a) Seq.t -> 'a t
end

module Make (Key : OrderedType) = struct
  open Internal_tree
  module Ordered = Ordered (Key) [@@internal]

  type key = Key.t
  type +'a t = Map of (key, 'a) Internal_tree.t [@@abstract] [@@unboxed]

  let empty = Map Empty
  let singleton key value = Map (singleton key value)
  let is_empty (Map tree) = is_empty tree
  let cardinal (Map tree) = cardinal tree

  (* One key *)

  let find key (Map tree) = match Ordered.search key tree with Node n -> n.value | Empty -> raise Not_found
  let find_opt key (Map tree) = match Ordered.search key tree with Node n -> Some n.value | Empty -> None
  let mem key (Map tree) = match Ordered.search key tree with Node _ -> true | Empty -> false
  let remove key (Map tree) = Map (Ordered.remove key tree)

  let[@inline] with_root key value = function
    | Node n when not (same n.value value) -> Node { left = n.left; key; value; right = n.right; height = n.height }
    | tree -> tree
  [@@internal]

  let add key value (Map tree) =
    Map (Ordered.modify key tree ~absent:(fun () -> Internal_tree.singleton key value) ~present:(fun tree -> with_root key value tree))

  let update key f (Map tree) =
    let absent () = match f None with Some value -> Internal_tree.singleton key value | None -> Empty in
    let present tree =
      match f (Some (snd (root_binding tree))) with Some value -> with_root key value tree | None -> Ordered.without_root tree
    in
    Map (Ordered.modify key tree ~absent ~present)

  let add_to_list key x map = update key (function Some list -> Some (x :: list) | None -> Some [ x ]) map

  let split key (Map tree) =
    let below, found, above = Ordered.split key tree in
    (Map below, found, Map above)

  let min_binding (Map tree) = root_binding (leftmost tree)
  let min_binding_opt (Map tree) = root_binding_opt (leftmost tree)
  let max_binding (Map tree) = root_binding (rightmost tree)
  let max_binding_opt (Map tree) = root_binding_opt (rightmost tree)
  let choose = min_binding
  let choose_opt = min_binding_opt
  let find_first holds (Map tree) = root_binding (first_such holds tree)
  let find_first_opt holds (Map tree) = root_binding_opt (first_such holds tree)
  let find_last holds (Map tree) = root_binding (last_such holds tree)
  let find_last_opt holds (Map tree) = root_binding_opt (last_such holds tree)

  (* Two maps. The root of the taller tree splits the other. *)

  let merge f (Map a) (Map b) =
    let rec both a b =
      match (a, b) with
      | Node n, _ when n.height >= height b ->
        let below, found, above = Ordered.split n.key b in
        let right = both n.right above in
        let value = f n.key (Some n.value) found in
        join_if_some (both n.left below) n.key value right
      | _, Node n ->
        let below, found, above = Ordered.split n.key a in
        let right = both above n.right in
        let value = f n.key found (Some n.value) in
        join_if_some (both below n.left) n.key value right
      | _, Empty -> Empty
    in
    Map (both a b)

  let union f (Map a) (Map b) =
    let rec both a b =
      match (a, b) with
      | Empty, tree | tree, Empty -> tree
      | Node n, Node other when n.height >= other.height ->
        let below, found, above = Ordered.split n.key b in
        let left = both n.left below and right = both n.right above in
        join_if_some left n.key (match found with Some value -> f n.key n.value value | None -> Some n.value) right
      | _, Node n ->
        let below, found, above = Ordered.split n.key a in
        let left = both below n.left and right = both above n.right in
        join_if_some left n.key (match found with Some value -> f n.key value n.value | None -> Some n.value) right
    in
    Map (both a b)

  let compare compare_values (Map a : 'a t) (Map b : 'a t) = Ordered.compare compare_values a b
  let equal equal_values a b = compare (fun x y -> if equal_values x y then 0 else 1) a b = 0

  (* Traversals *)

  let iter (f : key -> 'a -> unit) (Map tree) = iter f tree
  let fold f (Map tree) acc = fold f tree acc
  let map f (Map tree) = Map (mapi (fun _ value -> f value) tree)
  let mapi f (Map tree) = Map (mapi f tree)
  let filter holds (Map tree) = Map (filter holds tree)
  let filter_map f (Map tree) = Map (filter_map f tree)
  let partition holds (Map tree) = let yes, no = partition holds tree in (Map yes, Map no)
  let for_all holds (Map tree) = for_all holds tree
  let exists holds map = not (for_all (fun key value -> not (holds key value)) map)

  (* Conversions *)

  let pair key value = (key, value) [@@internal]
  let bindings (Map tree) = to_list pair tree
  let to_list = bindings
  let of_list pairs = List.fold_left (fun map (key, value) -> add key value map) empty pairs
  let to_seq (Map tree) = increasing pair (push_leftward tree [])
  let to_rev_seq (Map tree) = decreasing pair (push_rightward tree [])
  let to_seq_from low (Map tree) = increasing pair (Ordered.pending_from low tree)
  let add_seq seq map = Seq.fold_left (fun map (key, value) -> add key value map) map seq
  let of_seq seq = add_seq seq empty
end
