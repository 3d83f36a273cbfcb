type 'a t = 'a array

external length : 'a array -> int = "%length"
external get : 'a array -> int -> 'a = "%get"
external set : 'a array -> int -> 'a -> unit = "%set"
external unsafe_get : 'a array -> int -> 'a = "%unsafe_get"
external unsafe_set : 'a array -> int -> 'a -> unit = "%unsafe_set"
external unsafe_create : int -> 'a array = "%create" [@@internal]
external unsafe_blit : 'a array -> int -> 'a array -> int -> int -> unit = "%blit" [@@internal]

(* Making arrays. The caller of [allocate] stores every element before the array escapes. *)

let[@inline] allocate ~caller count =
  if unsigned_less count 0x40_0000_0000_0000 then unsafe_create count else invalid_arg caller
[@@internal]

(* The first elements are stored one by one; a long run is then copied from them in growing blocks. *)
let[@inline never] unsafe_fill a start count x =
  let filled = ref (min count 32) in
  for i = start to start + !filled - 1 do unsafe_set a i x done;
  while !filled < count do
    let block = min (min !filled 2048) (count - !filled) in
    unsafe_blit a start a (start + !filled) block;
    filled := !filled + block
  done
[@@internal]

let[@inline] make count x =
  let a = allocate ~caller:"Array.make" count in
  unsafe_fill a 0 count x;
  a

let create = make
let create_float count : float array = allocate ~caller:"Float.Array.create" count

let init count f =
  let a = allocate ~caller:"Array.init" count in
  for i = 0 to count - 1 do unsafe_set a i (f i) done;
  a

let make_matrix rows columns x =
  if columns < 0 then invalid_arg "Array.make_matrix";
  let matrix = allocate ~caller:"Array.make" rows in
  for i = 0 to rows - 1 do unsafe_set matrix i (make columns x) done;
  matrix

let init_matrix rows columns f =
  if columns < 0 then invalid_arg "Array.init_matrix";
  if rows < 0 then invalid_arg "Array.make";
  init rows (fun i -> init columns (fun j -> f i j))

let unsafe_sub a start count =
  let part = unsafe_create count in
  unsafe_blit a start part 0 count;
  part
[@@internal]

let copy a = unsafe_sub a 0 (length a)
let sub a start count = if is_range start count (length a) then unsafe_sub a start count else invalid_arg "Array.sub"
let fill a start count x = if is_range start count (length a) then unsafe_fill a start count x else invalid_arg "Array.fill"

let blit source from target into count =
  if is_range from count (length source) && is_range into count (length target) then
    unsafe_blit source from target into count
  else invalid_arg "Array.blit"

let append a b =
  let both = unsafe_create (length a + length b) in
  unsafe_blit a 0 both 0 (length a);
  unsafe_blit b 0 both (length a) (length b);
  both

let concat arrays =
  let rec total sum = function [] -> sum | a :: rest -> total (sum + length a) rest in
  let all = allocate ~caller:"Array.concat" (total 0 arrays) in
  let rec copy_from position = function
    | [] -> all
    | a :: rest -> unsafe_blit a 0 all position (length a); copy_from (position + length a) rest
  in
  copy_from 0 arrays

(* Traversals *)

let iter (f : _ -> unit) a = for i = 0 to length a - 1 do f (unsafe_get a i) done
let iteri (f : int -> _ -> unit) a = for i = 0 to length a - 1 do f i (unsafe_get a i) done

let mapi f a =
  let b = unsafe_create (length a) in
  for i = 0 to length a - 1 do unsafe_set b i (f i (unsafe_get a i)) done;
  b

let map f a = mapi (fun _ x -> f x) a
let mapi_inplace f a = for i = 0 to length a - 1 do unsafe_set a i (f i (unsafe_get a i)) done
let map_inplace f a = mapi_inplace (fun _ x -> f x) a

let fold_left f initial a =
  let acc = ref initial in
  for i = 0 to length a - 1 do acc := f !acc (unsafe_get a i) done;
  !acc

let fold_right f a initial =
  let acc = ref initial in
  for i = length a - 1 downto 0 do acc := f (unsafe_get a i) !acc done;
  !acc

let fold_left_map f initial a =
  let acc = ref initial in
  let b = map (fun x -> let next, y = f !acc x in acc := next; y) a in
  (!acc, b)

let[@inline] check_lengths message a b = if length a <> length b then invalid_arg message [@@internal]

let iter2 f a b =
  check_lengths "Array.iter2: arrays must have the same length" a b;
  iteri (fun i x -> f x (unsafe_get b i)) a

let map2 f a b =
  check_lengths "Array.map2: arrays must have the same length" a b;
  mapi (fun i x -> f x (unsafe_get b i)) a

let split pairs = (map fst pairs, map snd pairs)
let combine a b = check_lengths "Array.combine" a b; mapi (fun i x -> (x, unsafe_get b i)) a

(* Searching *)

let find_mapi f a =
  let rec from i =
    if i >= length a then None else match f i (unsafe_get a i) with None -> from (i + 1) | found -> found
  in
  from 0

let existsi holds a =
  let rec from i = i < length a && (holds i (unsafe_get a i) || from (i + 1)) in
  from 0
[@@internal]

let find_map f a = find_mapi (fun _ x -> f x) a
let find_opt holds a = find_mapi (fun _ x -> if holds x then Some x else None) a
let find_index holds a = find_mapi (fun i x -> if holds x then Some i else None) a
let exists holds a = existsi (fun _ x -> holds x) a
let for_all holds a = not (existsi (fun _ x -> not (holds x)) a)
let exists2 holds a b = check_lengths "Array.exists2" a b; existsi (fun i x -> holds x (unsafe_get b i)) a

let for_all2 holds a b =
  check_lengths "Array.for_all2" a b;
  not (existsi (fun i x -> not (holds x (unsafe_get b i))) a)

let mem x a = exists (fun y -> equivalent y x) a
let memq x a = exists (fun y -> x == y) a

(* Sorting *)

let sort compare a = Internal_sort.heap_sort compare a
let stable_sort compare a = Internal_sort.merge_sort compare a
let fast_sort = stable_sort

let shuffle ~rand a =
  for i = length a - 1 downto 1 do
    let j = rand (i + 1) in
    if not (unsigned_less j (i + 1)) then
      invalid_arg
        ("Array.shuffle: 'rand " ^ string_of_int (i + 1) ^ "' returned " ^ string_of_int j
       ^ ", out of expected range [0; " ^ string_of_int i ^ "]");
    let x = unsafe_get a i in
    unsafe_set a i (unsafe_get a j);
    unsafe_set a j x
  done

(* Conversions *)

let to_list a = fold_right (fun x rest -> x :: rest) a []

let of_list list =
  let rec count n = function [] -> n | _ :: rest -> count (n + 1) rest in
  let a = unsafe_create (count 0 list) in
  let rec store i = function [] -> a | x :: rest -> unsafe_set a i x; store (i + 1) rest in
  store 0 list

let to_seqi a = Seq.init (length a) (fun i -> (i, unsafe_get a i))
let to_seq a = Seq.init (length a) (fun i -> unsafe_get a i)
let of_seq seq = of_list (List.of_seq seq)
