(* The three sorts of Array and List. Each makes the comparisons that OCaml's does, in the same order,
   so that ties, and comparison functions that print or are inconsistent, give the same results. *)

external length : 'a array -> int = "%length"
external get : 'a array -> int -> 'a = "%unsafe_get"
external set : 'a array -> int -> 'a -> unit = "%unsafe_set"
external create : int -> 'a array = "%create"
external blit : 'a array -> int -> 'a array -> int -> int -> unit = "%blit"

(* Array.sort: bottom-up heap sort on a heap where node i has the children 3i+1, 3i+2 and 3i+3. *)
let heap_sort compare a =
  let[@inline] larger i j = if compare (get a i) (get a j) < 0 then j else i in
  (* [node] must have a child below [size]. *)
  let[@inline] largest_child size node =
    let first = (3 * node) + 1 in
    if first + 2 < size then larger (larger first (first + 1)) (first + 2)
    else if first + 1 < size then larger first (first + 1)
    else first
  in
  let[@inline] has_child size node = (3 * node) + 1 < size in
  let rec sink size hole x =
    let child = if has_child size hole then largest_child size hole else hole in
    if child <> hole && compare (get a child) x > 0 then (set a hole (get a child); sink size child x)
    else set a hole x
  in
  let rec sink_hole_to_leaf size hole =
    if has_child size hole then begin
      let child = largest_child size hole in
      set a hole (get a child);
      sink_hole_to_leaf size child
    end
    else hole
  in
  let rec rise hole x =
    let parent = (hole - 1) / 3 in
    if hole > 0 && compare (get a parent) x < 0 then (set a hole (get a parent); rise parent x) else set a hole x
  in
  let count = length a in
  for node = ((count + 1) / 3) - 1 downto 0 do sink count node (get a node) done;
  for size = count - 1 downto 1 do
    let x = get a size in
    set a size (get a 0);
    rise (sink_hole_to_leaf size 0) x
  done

(* Merges left.(i) .. left.(i_end - 1) and right.(j) .. right.(j_end - 1) into target, from index k up. *)
let rec merge_upward compare left i i_end right j j_end target k =
  if i = i_end then for n = 0 to j_end - j - 1 do set target (k + n) (get right (j + n)) done
  else if j = j_end then for n = 0 to i_end - i - 1 do set target (k + n) (get left (i + n)) done
  else begin
    (* Without a branch, which random data would mispredict half the time. *)
    let x = get left i and y = get right j in
    let left_first = compare x y <= 0 in
    let step = if left_first then 1 else 0 in
    set target k (if left_first then x else y);
    merge_upward compare left (i + step) i_end right (j + 1 - step) j_end target (k + 1)
  end

(* Array.stable_sort: top-down merge sort with a spare array of half the length. *)
let merge_sort compare a =
  let insertion_sort from count target into =
    for n = 0 to count - 1 do
      let x = get a (from + n) in
      let hole = ref (into + n) in
      while !hole > into && compare (get target (!hole - 1)) x > 0 do
        set target !hole (get target (!hole - 1));
        decr hole
      done;
      set target !hole x
    done
  in
  (* Sorts [count] elements of [a] into [target], and leaves their old places in any order. *)
  let rec sort_into from count target into =
    if count <= 5 then insertion_sort from count target into
    else begin
      let half = count / 2 in
      let rest = count - half in
      sort_into (from + half) rest target (into + half);
      sort_into from half a (from + rest);
      merge_upward compare a (from + rest) (from + count) target (into + half) (into + count) target into
    end
  in
  let count = length a in
  if count <= 5 then sort_into 0 count a 0
  else begin
    let half = count / 2 in
    let rest = count - half in
    let spare = create rest in
    sort_into half rest spare 0;
    sort_into 0 half a rest;
    merge_upward compare a rest count spare 0 rest a 0
  end

(* Merges source.(low) .. source.(i) and source.(middle) .. source.(j) into target, from the top down. *)
let rec merge_downward compare source low i middle j target =
  let k = i + j + 1 - middle in
  if i < low then for n = middle to j do set target (low + n - middle) (get source n) done
  else if j < middle then for n = low to i do set target n (get source n) done
  else begin
    let x = get source i and y = get source j in
    let left_last = compare x y > 0 in
    let step = if left_last then 1 else 0 in
    set target k (if left_last then x else y);
    merge_downward compare source low (i - step) middle (j - 1 + step) target
  end

(* Sorts the two or three elements of [a] at [low] into [target]. *)
let[@inline] sort_short_run compare a low count target =
  let[@inline] store x y z = set target low x; set target (low + 1) y; set target (low + 2) z in
  let x = get a low and y = get a (low + 1) in
  let ordered = compare x y <= 0 in
  let small = if ordered then x else y and large = if ordered then y else x in
  if count = 2 then (set target low small; set target (low + 1) large)
  else begin
    (* A run that ends in the spare array tries the smaller element first, the others the larger. *)
    let z = get a (low + 2) in
    let small_first = not (same target a) in
    let first_holds = compare (if small_first then small else large) z <= 0 in
    if first_holds <> small_first then if first_holds then store small large z else store z small large
    else begin
      let second_holds = compare (if small_first then large else small) z <= 0 in
      if second_holds <> small_first then store small z large
      else if second_holds then store small large z
      else store z small large
    end
  end

(* List.sort, on an array of at least two elements, so that no cells are made for the runs. The levels
   of the recursion take turns: one merges downward into [a], the next upward into the spare array. *)
let alternating_merge_sort compare a =
  let rec sort_into target other low high =
    if high - low <= 3 then sort_short_run compare a low (high - low) target
    else begin
      let middle = low + ((high - low) lsr 1) in
      sort_into other target low middle;
      sort_into other target middle high;
      if same target a then merge_downward compare other low (middle - 1) middle (high - 1) target
      else merge_upward compare other low middle other middle high target low
    end
  in
  sort_into a (create (length a)) 0 (length a)

(* List.sort_uniq. Runs change length as duplicates go, so this one works on lists: each level merges two
   runs that go one way into a run that goes the other. *)
let sort_unique compare list count =
  let rec reverse_onto acc = function [] -> acc | x :: rest -> reverse_onto (x :: acc) rest in
  let rec merge ~upward a b acc =
    match (a, b) with
    | [], rest | rest, [] -> reverse_onto acc rest
    | x :: a_rest, y :: b_rest ->
      let order = compare x y in
      if order = 0 then merge ~upward a_rest b_rest (x :: acc)
      else if (order > 0) = upward then merge ~upward a_rest b (x :: acc)
      else merge ~upward a b_rest (y :: acc)
  in
  let pair ~upward x y =
    let order = compare x y in
    if order = 0 then [ x ] else if (order < 0) = upward then [ x; y ] else [ y; x ]
  in
  let triple ~upward x y z =
    let first = compare x y in
    if first = 0 then pair ~upward y z
    else begin
      let early, late = if (first < 0) = upward then (x, y) else (y, x) in
      (* [y] is tried first if the first two were in order, and otherwise [x]: the later one either way. *)
      match compare late z with
      | 0 -> [ early; late ]
      | order when (order < 0) = upward -> [ early; late; z ]
      | _ -> (
        match compare early z with
        | 0 -> [ early; late ]
        | order when (order < 0) = upward -> [ early; z; late ]
        | _ -> [ z; early; late ])
    end
  in
  (* The first [count] elements in order, and the others. *)
  let rec sort ~upward count list =
    match (count, list) with
    | 2, x :: y :: rest -> (pair ~upward x y, rest)
    | 3, x :: y :: z :: rest -> (triple ~upward x y z, rest)
    | _ ->
      let half = count lsr 1 in
      let front, rest = sort ~upward:(not upward) half list in
      let back, rest = sort ~upward:(not upward) (count - half) rest in
      (merge ~upward front back [], rest)
  in
  if count < 2 then list else fst (sort ~upward:true count list)
