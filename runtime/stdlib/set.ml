module type OrderedType = Internal_tree.OrderedType

module type S = sig
  type elt
  type t
  val empty : t
  val add : elt -> t -> t
  val singleton : elt -> t
  val remove : elt -> t -> t
  val union : t -> t -> t
  val inter : t -> t -> t
  val disjoint : t -> t -> bool
  val diff : t -> t -> t
  val cardinal : t -> int
  val elements : t -> elt list
  val min_elt : t -> elt
  val min_elt_opt : t -> elt option
  val max_elt : t -> elt
  val max_elt_opt : t -> elt option
  val choose : t -> elt
  val choose_opt : t -> elt option
  val find : elt -> t -> elt
  val find_opt : elt -> t -> elt option
  val find_first : (elt -> bool) -> t -> elt
  val find_first_opt : (elt -> bool) -> t -> elt option
  val find_last : (elt -> bool) -> t -> elt
  val find_last_opt : (elt -> bool) -> t -> elt option
  val iter : (elt -> unit) -> t -> unit
  val fold : (elt -> 'acc -> 'acc) -> t -> 'acc -> 'acc
  val map : (elt -> elt) -> t -> t
  val filter : (elt -> bool) -> t -> t
  val filter_map : (elt -> elt option) -> t -> t
  val partition : (elt -> bool) -> t -> t * t
  val split : elt -> t -> t * bool * t
  val is_empty : t -> bool
  val mem : elt -> t -> bool
  val equal : t -> t -> bool
  val compare : t -> t -> int
  val subset : t -> t -> bool
  val for_all : (elt -> bool) -> t -> bool
  val exists : (elt -> bool) -> t -> bool
  val to_list : t -> elt list
  val of_list : elt list -> t
  val to_seq_from : elt -> t -> elt Seq.t
  val to_seq : t -> elt Seq.t
  val to_rev_seq : t -> elt Seq.t
  val add_seq : elt Seq.t -> t -> t
  val of_seq : elt Seq.t -> t
end

module Make (Element : OrderedType) = struct
  open Internal_tree
  module Ordered = Ordered (Element) [@@internal]

  type elt = Element.t
  type t = Set of (elt, nothing) Internal_tree.t [@@abstract] [@@unboxed]

  let empty = Set Empty
  let is_empty (Set tree) = is_empty tree
  let cardinal (Set tree) = cardinal tree

  (* One element *)

  let insert x tree = Ordered.modify x tree ~absent:(fun () -> singleton x Nothing) ~present:(fun tree -> tree) [@@internal]
  let singleton x = Set (singleton x Nothing)
  let add x (Set tree) = Set (insert x tree)
  let remove x (Set tree) = Set (Ordered.remove x tree)
  let mem x (Set tree) = match Ordered.search x tree with Node _ -> true | Empty -> false
  let find x (Set tree) = root_key (Ordered.search x tree)
  let find_opt x (Set tree) = root_key_opt (Ordered.search x tree)

  let split x (Set tree) =
    let below, found, above = Ordered.split x tree in
    (Set below, found <> None, Set above)

  let min_elt (Set tree) = root_key (leftmost tree)
  let min_elt_opt (Set tree) = root_key_opt (leftmost tree)
  let max_elt (Set tree) = root_key (rightmost tree)
  let max_elt_opt (Set tree) = root_key_opt (rightmost tree)
  let choose = min_elt
  let choose_opt = min_elt_opt
  let find_first holds (Set tree) = root_key (first_such holds tree)
  let find_first_opt holds (Set tree) = root_key_opt (first_such holds tree)
  let find_last holds (Set tree) = root_key (last_such holds tree)
  let find_last_opt holds (Set tree) = root_key_opt (last_such holds tree)

  (* Two sets. The root of one tree splits the other. *)

  let rec unite a b =
    match (a, b) with
    | Empty, tree | tree, Empty -> tree
    | Node n, Node other when n.height >= other.height ->
      if other.height = 1 then insert other.key a
      else
        let below, _, above = Ordered.split n.key b in
        join (unite n.left below) n.key Nothing (unite n.right above)
    | Node other, Node n ->
      if other.height = 1 then insert other.key b
      else
        let below, _, above = Ordered.split n.key a in
        join (unite below n.left) n.key Nothing (unite above n.right)
  [@@internal]

  (* The elements of [a] that are in [b], or those that are not. *)
  let rec select ~in_both a b =
    match (a, b) with
    | Empty, _ -> Empty
    | _, Empty -> if in_both then Empty else a
    | Node n, _ ->
      let below, found, above = Ordered.split n.key b in
      let right = select ~in_both n.right above in
      let left = select ~in_both n.left below in
      if (found <> None) = in_both then join left n.key Nothing right else concat left right
  [@@internal]

  let union (Set a) (Set b) = Set (unite a b)
  let inter (Set a) (Set b) = Set (select ~in_both:true a b)
  let diff (Set a) (Set b) = Set (select ~in_both:false a b)

  let disjoint (Set a) (Set b) =
    let rec apart a b =
      match (a, b) with
      | Empty, _ | _, Empty -> true
      | Node n, _ -> (
        match Ordered.split n.key b with below, None, above -> apart n.left below && apart n.right above | _ -> false)
    in
    apart a b

  let subset (Set a) (Set b) =
    (* Whether [b] has [key] and all of [left] and [right], which are below and above it. *)
    let rec covers b left key right =
      match b with
      | Empty -> false
      | Node n ->
        let order = Element.compare key n.key in
        if order = 0 then within left n.left && within right n.right
        else if order < 0 then covers n.left left key Empty && within right b
        else covers n.right Empty key right && within left b
    and within a b = match a with Empty -> true | Node n -> covers b n.left n.key n.right in
    within a b

  let compare (Set a) (Set b) = Ordered.compare (fun Nothing Nothing -> 0) a b
  let equal a b = compare a b = 0

  (* Traversals *)

  let iter (f : elt -> unit) (Set tree) = iter (fun x Nothing -> f x) tree
  let fold f (Set tree) acc = fold (fun x Nothing acc -> f x acc) tree acc
  let for_all holds (Set tree) = for_all (fun x Nothing -> holds x) tree
  let exists holds set = not (for_all (fun x -> not (holds x)) set)
  let filter holds (Set tree) = Set (filter (fun x Nothing -> holds x) tree)
  let partition holds (Set tree) = let yes, no = partition (fun x Nothing -> holds x) tree in (Set yes, Set no)

  (* [join], for parts that may not be in order. *)
  let gather left x right =
    let after_left = match rightmost left with Node n -> Element.compare n.key x < 0 | Empty -> true in
    if after_left && match leftmost right with Node n -> Element.compare x n.key < 0 | Empty -> true then join left x Nothing right
    else unite left (insert x right)
  [@@internal]

  let filter_map f (Set tree) =
    let rec transform = function
      | Empty -> Empty
      | Node n as tree -> (
        let left = transform n.left in
        let image = f n.key in
        let right = transform n.right in
        match image with
        | Some x -> if same left n.left && same x n.key && same right n.right then tree else gather left x right
        | None -> link (fun left x Nothing right -> gather left x right) left right)
    in
    Set (transform tree)

  let map f set = filter_map (fun x -> Some (f x)) set

  (* Conversions *)

  (* A tree of the first [count] elements of a sorted list, and the other elements. *)
  let rec of_sorted count list =
    if count = 0 then (Empty, list)
    else
      match of_sorted (count / 2) list with
      | left, x :: rest ->
        let right, rest = of_sorted (count - (count / 2) - 1) rest in
        (node left x Nothing right, rest)
      | result -> result
  [@@internal]

  let of_list list =
    if List.compare_length_with list 5 <= 0 then List.fold_left (fun set x -> add x set) empty list
    else
      let sorted = List.sort_uniq Element.compare list in
      Set (fst (of_sorted (List.length sorted) sorted))

  let element x Nothing = x [@@internal]
  let elements (Set tree) = to_list element tree
  let to_list = elements
  let to_seq (Set tree) = increasing element (push_leftward tree [])
  let to_rev_seq (Set tree) = decreasing element (push_rightward tree [])
  let to_seq_from low (Set tree) = increasing element (Ordered.pending_from low tree)
  let add_seq seq set = Seq.fold_left (fun set x -> add x set) set seq
  let of_seq seq = add_seq seq empty
end
