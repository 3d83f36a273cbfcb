(* Strings and bytes have one layout. What they have in common is written here, and Bytes reuses it. *)

type t = string

external length : string -> int = "%length"
external get : string -> int -> char = "%get"
external unsafe_get : string -> int -> char = "%unsafe_get"
external unsafe_blit : string -> int -> bytes -> int -> int -> unit = "%blit"

(* For a string that is still being made. *)
external store : string -> int -> char -> unit = "%unsafe_set" [@@internal]
external fill : string -> int -> int -> char -> unit = "mincc_fill" [@@internal]
external as_bytes : string -> bytes = "%identity" [@@internal]

let[@inline] allocate count =
  if unsigned_less count 0x1FF_FFFF_FFFF_FFF8 then create_string count else invalid_arg "Bytes.create"
[@@internal]

let empty = ""
let cat = ( ^ )
let make count c = let s = allocate count in fill s 0 count c; s

let init count f =
  let s = allocate count in
  for i = 0 to count - 1 do store s i (f i) done;
  s

let unsafe_sub s start count =
  let part = create_string count in
  blit_string s start part 0 count;
  part
[@@internal]

let copy s = unsafe_sub s 0 (length s) [@@internal]
let of_bytes bytes = copy (string_of_bytes bytes)
let to_bytes s = as_bytes (copy s)

let sub s start count =
  if is_range start count (length s) then unsafe_sub s start count else invalid_arg "String.sub / Bytes.sub"

let[@inline] checked_blit ~caller source from target into count =
  if is_range from count (length source) && is_range into count (length (string_of_bytes target)) then
    unsafe_blit source from target into count
  else invalid_arg caller
[@@internal]

let blit source from target into count = checked_blit ~caller:"String.blit / Bytes.blit_string" source from target into count

let concat separator = function
  | [] -> ""
  | first :: others ->
    let rec total sum = function [] -> sum | s :: rest -> total (sum + length separator + length s) rest in
    let all = allocate (total (length first) others) in
    let[@inline] add s position = blit_string s 0 all position (length s); position + length s in
    let rec add_all position = function [] -> all | s :: rest -> add_all (add s (add separator position)) rest in
    add_all (add first 0) others

(* Traversals *)

let iter (f : _ -> unit) s = for i = 0 to length s - 1 do f (unsafe_get s i) done
let iteri (f : int -> _ -> unit) s = for i = 0 to length s - 1 do f i (unsafe_get s i) done
let mapi f s = init (length s) (fun i -> f i (unsafe_get s i))
let map f s = init (length s) (fun i -> f (unsafe_get s i))

let fold_left f initial s =
  let acc = ref initial in
  for i = 0 to length s - 1 do acc := f !acc (unsafe_get s i) done;
  !acc

let fold_right f s initial =
  let acc = ref initial in
  for i = length s - 1 downto 0 do acc := f (unsafe_get s i) !acc done;
  !acc

let for_all holds s =
  let rec from i = i >= length s || (holds (unsafe_get s i) && from (i + 1)) in
  from 0

let exists holds s = not (for_all (fun c -> not (holds c)) s)

(* Searching. The internal functions give -1 for a character that is not there. *)

external search_forward : string -> int -> char -> int = "mincc_find_byte" [@@internal]
let rec search_backward s i c = if i < 0 || unsafe_get s i = c then i else search_backward s (i - 1) c [@@internal]

let[@inline] search_from ~caller s i c =
  if unsigned_less i (length s + 1) then search_forward s i c else invalid_arg caller
[@@internal]

let[@inline] search_back_from ~caller s i c =
  if unsigned_less (i + 1) (length s + 1) then search_backward s i c else invalid_arg caller
[@@internal]

let[@inline] found i = if i < 0 then raise Not_found else i [@@internal]
let[@inline] found_opt i = if i < 0 then None else Some i [@@internal]

let index s c = found (search_forward s 0 c)
let index_opt s c = found_opt (search_forward s 0 c)
let index_from s i c = found (search_from ~caller:"String.index_from / Bytes.index_from" s i c)
let index_from_opt s i c = found_opt (search_from ~caller:"String.index_from_opt / Bytes.index_from_opt" s i c)
let rindex s c = found (search_backward s (length s - 1) c)
let rindex_opt s c = found_opt (search_backward s (length s - 1) c)
let rindex_from s i c = found (search_back_from ~caller:"String.rindex_from / Bytes.rindex_from" s i c)
let rindex_from_opt s i c = found_opt (search_back_from ~caller:"String.rindex_from_opt / Bytes.rindex_from_opt" s i c)
let contains s c = search_forward s 0 c >= 0
let contains_from s i c = search_from ~caller:"String.contains_from / Bytes.contains_from" s i c >= 0

let rcontains_from s i c =
  if unsigned_less i (length s) then search_backward s i c >= 0
  else invalid_arg "String.rcontains_from / Bytes.rcontains_from"

let occurs_at part s start =
  let rec from i = i >= length part || (unsafe_get part i = unsafe_get s (start + i) && from (i + 1)) in
  length part <= length s && from 0
[@@internal]

let starts_with ~prefix s = occurs_at prefix s 0
let ends_with ~suffix s = occurs_at suffix s (length s - length suffix)

(* Transformations *)

let split_on_char separator s =
  let rec pieces_before stop later =
    let start = search_backward s (stop - 1) separator + 1 in
    let pieces = unsafe_sub s start (stop - start) :: later in
    if start = 0 then pieces else pieces_before (start - 1) pieces
  in
  pieces_before (length s) []

let trim s =
  let is_blank i = match unsafe_get s i with ' ' | '\t' | '\n' | '\012' | '\r' -> true | _ -> false in
  let start = ref 0 and stop = ref (length s) in
  while !start < !stop && is_blank !start do incr start done;
  while !start < !stop && is_blank (!stop - 1) do decr stop done;
  if !stop - !start = length s then s else unsafe_sub s !start (!stop - !start)

external put_escaped : string -> unit = "mincc_put_escaped_string" [@@internal]

let escaped s =
  let is_plain c = c >= ' ' && c <= '~' && c <> '"' && c <> '\\' in
  if for_all is_plain s then s else (put_escaped s; take_text ())

let map_first f s =
  let result = copy s in
  if length s > 0 then store result 0 (f (unsafe_get s 0));
  result
[@@internal]

let uppercase_ascii s = map Char.uppercase_ascii s
let lowercase_ascii s = map Char.lowercase_ascii s
let capitalize_ascii s = map_first Char.uppercase_ascii s
let uncapitalize_ascii s = map_first Char.lowercase_ascii s

let to_seq s = Seq.init (length s) (fun i -> unsafe_get s i)
let to_seqi s = Seq.init (length s) (fun i -> (i, unsafe_get s i))
let of_seq seq = Buffer.contents (Buffer.of_seq seq)

(* Encodings *)

let get_uint8 s i = int_of_char (get s i)
let get_int8 s i = Internal_encoding.sign_extend 8 (get_uint8 s i)
let get_uint16_le s i = Internal_encoding.get_little_endian 2 s i
let get_uint16_be s i = Internal_encoding.get_big_endian 2 s i
let get_int16_le s i = Internal_encoding.sign_extend 16 (get_uint16_le s i)
let get_int16_be s i = Internal_encoding.sign_extend 16 (get_uint16_be s i)
let get_int32_le s i = Int32.of_int (Internal_encoding.get_little_endian 4 s i)
let get_int32_be s i = Int32.of_int (Internal_encoding.get_big_endian 4 s i)
let get_int64_le s i = Internal_encoding.get_int64 s i
let get_int64_be s i = Internal_encoding.swap_bytes (get_int64_le s i)
let get_uint16_ne = get_uint16_le
let get_int16_ne = get_int16_le
let get_int32_ne = get_int32_le
let get_int64_ne = get_int64_le
let get_utf_8_uchar s i = Internal_encoding.get_utf_8 s i
let get_utf_16le_uchar s i = Internal_encoding.get_utf_16 get_uint16_le s i
let get_utf_16be_uchar s i = Internal_encoding.get_utf_16 get_uint16_be s i
let is_valid_utf_8 s = Internal_encoding.is_valid get_utf_8_uchar s
let is_valid_utf_16le s = Internal_encoding.is_valid get_utf_16le_uchar s
let is_valid_utf_16be s = Internal_encoding.is_valid get_utf_16be_uchar s

external compare : string -> string -> int = "%compare"
external equal : string -> string -> bool = "%equal"
let seeded_hash seed (s : string) = hash_value 10 100 seed s
let hash s = seeded_hash 0 s
