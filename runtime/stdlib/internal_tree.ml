(* The balanced trees of Map and Set. A set is a tree whose values are [Nothing], which takes no space.
   They are AVL trees in which sibling heights may differ by 2, and they take the shapes that OCaml's take.
   This file has what does not compare keys; [Ordered], at its end, has the rest. *)

type (+'k, +'v) t = Empty | Node of { left : ('k, 'v) t; key : 'k; value : 'v; right : ('k, 'v) t; height : int }

let[@inline] height = function Empty -> 0 | Node node -> node.height
let[@inline] is_empty = function Empty -> true | Node _ -> false
let singleton key value = Node { left = Empty; key; value; right = Empty; height = 1 }

(* Building. [node] needs subtrees that balance, [balance] ones that are at most one step from it, and
   [join] takes any. In each, the left keys are below [key] and the right ones above. *)

let[@inline] node left key value right = Node { left; key; value; right; height = 1 + max (height left) (height right) }

let[@inline never] rotate left key value right =
  let node left key value right = node left key value right [@@inline never] in
  match (left, right) with
  | Node l, _ when l.height > height right -> (
    match l.right with
    | Node inner when inner.height > height l.left ->
      node (node l.left l.key l.value inner.left) inner.key inner.value (node inner.right key value right)
    | _ -> node l.left l.key l.value (node l.right key value right))
  | _, Node r -> (
    match r.left with
    | Node inner when inner.height > height r.right ->
      node (node left key value inner.left) inner.key inner.value (node inner.right r.key r.value r.right)
    | _ -> node (node left key value r.left) r.key r.value r.right)
  | _, Empty -> node left key value right

let[@inline] balance left key value right =
  let left_height = height left and right_height = height right in
  if unsigned_less (left_height - right_height + 2) 5 then
    Node { left; key; value; right; height = 1 + max left_height right_height }
  else rotate left key value right

let rec join left key value right =
  match (left, right) with
  | Node l, _ when l.height > height right + 2 || is_empty right -> balance l.left l.key l.value (join l.right key value right)
  | _, Node r when r.height > height left + 2 || is_empty left -> balance (join left key value r.left) r.key r.value r.right
  | _ -> node left key value right

(* The ends *)

let rec leftmost = function Node { left = Node _ as left; _ } -> leftmost left | tree -> tree
let rec rightmost = function Node { right = Node _ as right; _ } -> rightmost right | tree -> tree

let rec remove_leftmost = function
  | Empty -> Empty
  | Node { left = Empty; right; _ } -> right
  | Node n -> balance (remove_leftmost n.left) n.key n.value n.right

(* Two trees as one, with the least key of [right] between them. *)
let[@inline] link combine left right =
  match (left, leftmost right) with
  | Empty, _ -> right
  | _, Empty -> left
  | _, Node least -> combine left least.key least.value (remove_leftmost right)

let merge_siblings left right = link balance left right
let concat left right = link join left right
let[@inline] join_if_some left key value right = match value with Some value -> join left key value right | None -> concat left right

(* Searches give a subtree, whose root is what was found. *)

let[@inline] root_key = function Node n -> n.key | Empty -> raise Not_found
let[@inline] root_key_opt = function Node n -> Some n.key | Empty -> None
let[@inline] root_binding = function Node n -> (n.key, n.value) | Empty -> raise Not_found
let[@inline] root_binding_opt = function Node n -> Some (n.key, n.value) | Empty -> None

let first_such holds tree =
  let rec descend best = function Empty -> best | Node n as here -> if holds n.key then descend here n.left else descend best n.right in
  descend Empty tree

let last_such holds tree =
  let rec descend best = function Empty -> best | Node n as here -> if holds n.key then descend here n.right else descend best n.left in
  descend Empty tree

(* Traversals, in increasing order but for [for_all], which starts at the root *)

let rec cardinal = function Empty -> 0 | Node n -> cardinal n.left + 1 + cardinal n.right
let rec iter f = function Empty -> () | Node n -> iter f n.left; f n.key n.value; iter f n.right
let rec fold f tree acc = match tree with Empty -> acc | Node n -> fold f n.right (f n.key n.value (fold f n.left acc))
let rec for_all holds = function Empty -> true | Node n -> holds n.key n.value && for_all holds n.left && for_all holds n.right

let to_list item tree =
  let rec onto later = function Empty -> later | Node n -> onto (item n.key n.value :: onto later n.right) n.left in
  onto [] tree

let rec mapi f = function
  | Empty -> Empty
  | Node n ->
    let left = mapi f n.left in
    let value = f n.key n.value in
    Node { left; key = n.key; value; right = mapi f n.right; height = n.height }

(* A subtree that loses nothing is shared. *)
let rec filter holds = function
  | Empty -> Empty
  | Node n as tree ->
    let left = filter holds n.left in
    let keep = holds n.key n.value in
    let right = filter holds n.right in
    if not keep then concat left right else if same left n.left && same right n.right then tree else join left n.key n.value right

let rec filter_map f = function
  | Empty -> Empty
  | Node n ->
    let left = filter_map f n.left in
    let value = f n.key n.value in
    join_if_some left n.key value (filter_map f n.right)

let rec partition holds = function
  | Empty -> (Empty, Empty)
  | Node n ->
    let left_yes, left_no = partition holds n.left in
    let is_yes = holds n.key n.value in
    let right_yes, right_no = partition holds n.right in
    if is_yes then (join left_yes n.key n.value right_yes, concat left_no right_no)
    else (concat left_yes right_yes, join left_no n.key n.value right_no)

(* A traversal that can pause is a list of the nodes still to visit, each with one of its subtrees. *)

let rec push_leftward tree pending = match tree with Empty -> pending | Node n -> push_leftward n.left (tree :: pending)
let rec push_rightward tree pending = match tree with Empty -> pending | Node n -> push_rightward n.right (tree :: pending)

let increasing item pending : _ Seq.t =
  let rec from pending () =
    match pending with Node n :: rest -> Seq.Cons (item n.key n.value, from (push_leftward n.right rest)) | _ -> Seq.Nil
  in
  from pending

let decreasing item pending : _ Seq.t =
  let rec from pending () =
    match pending with Node n :: rest -> Seq.Cons (item n.key n.value, from (push_rightward n.left rest)) | _ -> Seq.Nil
  in
  from pending

module type OrderedType = sig
  type t
  val compare : t -> t -> int
end

module Ordered (Key : OrderedType) = struct
  let rec search key = function
    | Empty -> Empty
    | Node n as tree ->
      let order = Key.compare key n.key in
      if order = 0 then tree else search key (if order < 0 then n.left else n.right)

  (* Changes the place of [key]: [absent ()] replaces an empty tree, [present tree] the key's subtree.
     A tree in which nothing changes is shared. Where a subtree keeps its height, its sibling is not read,
     which saves a cache miss. *)
  let[@inline] modify key ~absent ~present tree =
    let rec descend = function
      | Empty -> absent ()
      | Node n as tree ->
        let order = Key.compare key n.key in
        if order = 0 then present tree
        else if order < 0 then
          let left = descend n.left in
          if same left n.left then tree
          else if height left = height n.left then Node { n with left }
          else balance left n.key n.value n.right
        else
          let right = descend n.right in
          if same right n.right then tree
          else if height right = height n.right then Node { n with right }
          else balance n.left n.key n.value right
    in
    descend tree

  let[@inline] without_root = function Node n -> merge_siblings n.left n.right | Empty -> Empty
  let remove key tree = modify key tree ~absent:(fun () -> Empty) ~present:without_root

  (* The keys below [key], its value, and the keys above. *)
  let rec split key = function
    | Empty -> (Empty, None, Empty)
    | Node n ->
      let order = Key.compare key n.key in
      if order = 0 then (n.left, Some n.value, n.right)
      else if order < 0 then
        let below, found, above = split key n.left in
        (below, found, join above n.key n.value n.right)
      else
        let below, found, above = split key n.right in
        (join n.left n.key n.value below, found, above)

  let compare compare_values a b =
    let rec along a b =
      match (a, b) with
      | Node x :: a, Node y :: b ->
        let order = match Key.compare x.key y.key with 0 -> compare_values x.value y.value | order -> order in
        if order <> 0 then order else along (push_leftward x.right a) (push_leftward y.right b)
      | [], [] -> 0
      | [], _ -> -1
      | _ -> 1
    in
    along (push_leftward a []) (push_leftward b [])

  (* The paused traversal whose next key is the least that is at least [low]. *)
  let pending_from low tree =
    let rec descend pending = function
      | Empty -> pending
      | Node n as tree ->
        let order = Key.compare n.key low in
        if order = 0 then tree :: pending else if order < 0 then descend pending n.right else descend (tree :: pending) n.left
    in
    descend [] tree
end
