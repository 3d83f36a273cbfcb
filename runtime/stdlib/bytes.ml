(* Mostly String's functions, through a change of type that costs nothing. *)

type t = bytes

external length : bytes -> int = "%length"
external get : bytes -> int -> char = "%get"
external set : bytes -> int -> char -> unit = "%set"
external unsafe_get : bytes -> int -> char = "%unsafe_get"
external unsafe_set : bytes -> int -> char -> unit = "%unsafe_set"
external unsafe_blit : bytes -> int -> bytes -> int -> int -> unit = "%blit"
external unsafe_blit_string : string -> int -> bytes -> int -> int -> unit = "%blit"
external unsafe_fill : bytes -> int -> int -> char -> unit = "mincc_fill"
external unsafe_to_string : bytes -> string = "%identity"
external unsafe_of_string : string -> bytes = "%identity"
external text : bytes -> string = "%identity" [@@internal]
external bytes : string -> bytes = "%identity" [@@internal]

let create count = bytes (String.allocate count)
let empty = bytes ""
let make count c = bytes (String.make count c)
let init count f = bytes (String.init count f)
let of_string s = String.to_bytes s
let to_string b = String.of_bytes b
let copy b = of_string (text b)
let sub_string b start count = String.sub (text b) start count
let sub b start count = bytes (sub_string b start count)
let blit source from target into count = String.checked_blit ~caller:"Bytes.blit" (text source) from target into count
let blit_string source from target into count = String.blit source from target into count

let fill b start count c =
  if is_range start count (length b) then unsafe_fill b start count c else invalid_arg "String.fill / Bytes.fill"

let extend b left right =
  let add m n = if (m lxor n) >= 0 && (m lxor (m + n)) < 0 then invalid_arg "Bytes.extend" else m + n in
  let result = create (add (add (length b) left) right) in
  let from = if left < 0 then -left else 0 and into = max left 0 in
  let count = min (length b - from) (length result - into) in
  if count > 0 then blit b from result into count;
  result

let cat a b = bytes (text a ^ text b)
let concat separator list = bytes (String.concat (text separator) (List.map text list))
let split_on_char separator b = List.map bytes (String.split_on_char separator (text b))

let iter f b = String.iter f (text b)
let iteri f b = String.iteri f (text b)
let map f b = bytes (String.map f (text b))
let mapi f b = bytes (String.mapi f (text b))
let fold_left f initial b = String.fold_left f initial (text b)
let fold_right f b initial = String.fold_right f (text b) initial
let for_all holds b = String.for_all holds (text b)
let exists holds b = String.exists holds (text b)

let index b c = String.index (text b) c
let index_opt b c = String.index_opt (text b) c
let index_from b i c = String.index_from (text b) i c
let index_from_opt b i c = String.index_from_opt (text b) i c
let rindex b c = String.rindex (text b) c
let rindex_opt b c = String.rindex_opt (text b) c
let rindex_from b i c = String.rindex_from (text b) i c
let rindex_from_opt b i c = String.rindex_from_opt (text b) i c
let contains b c = String.contains (text b) c
let contains_from b i c = String.contains_from (text b) i c
let rcontains_from b i c = String.rcontains_from (text b) i c
let starts_with ~prefix b = String.starts_with ~prefix:(text prefix) (text b)
let ends_with ~suffix b = String.ends_with ~suffix:(text suffix) (text b)

(* String's versions of these two may return their argument, so the result is copied. *)
let trim b = of_string (String.trim (text b))
let escaped b = of_string (String.escaped (text b))
let uppercase_ascii b = bytes (String.uppercase_ascii (text b))
let lowercase_ascii b = bytes (String.lowercase_ascii (text b))
let capitalize_ascii b = bytes (String.capitalize_ascii (text b))
let uncapitalize_ascii b = bytes (String.uncapitalize_ascii (text b))

let to_seq b = String.to_seq (text b)
let to_seqi b = String.to_seqi (text b)
let of_seq seq = bytes (String.of_seq seq)

(* Encodings *)

let get_uint8 b i = String.get_uint8 (text b) i
let get_int8 b i = String.get_int8 (text b) i
let get_uint16_le b i = String.get_uint16_le (text b) i
let get_uint16_be b i = String.get_uint16_be (text b) i
let get_int16_le b i = String.get_int16_le (text b) i
let get_int16_be b i = String.get_int16_be (text b) i
let get_int32_le b i = String.get_int32_le (text b) i
let get_int32_be b i = String.get_int32_be (text b) i
let get_int64_le b i = String.get_int64_le (text b) i
let get_int64_be b i = String.get_int64_be (text b) i
let get_uint16_ne = get_uint16_le
let get_int16_ne = get_int16_le
let get_int32_ne = get_int32_le
let get_int64_ne = get_int64_le

let set_uint8 b i n = set b i (unsafe_char (n land 255))
let set_uint16_le b i n = Internal_encoding.set_little_endian 2 b i n
let set_uint16_be b i n = Internal_encoding.set_big_endian 2 b i n
let set_int32_le b i n = Internal_encoding.set_little_endian 4 b i (Int32.to_int n)
let set_int32_be b i n = Internal_encoding.set_big_endian 4 b i (Int32.to_int n)
let set_int64_le b i n = Internal_encoding.set_int64 b i n
let set_int64_be b i n = set_int64_le b i (Internal_encoding.swap_bytes n)
let set_int8 = set_uint8
let set_int16_le = set_uint16_le
let set_int16_be = set_uint16_be
let set_uint16_ne = set_uint16_le
let set_int16_ne = set_uint16_le
let set_int32_ne = set_int32_le
let set_int64_ne = set_int64_le

let get_utf_8_uchar b i = String.get_utf_8_uchar (text b) i
let get_utf_16le_uchar b i = String.get_utf_16le_uchar (text b) i
let get_utf_16be_uchar b i = String.get_utf_16be_uchar (text b) i
let is_valid_utf_8 b = String.is_valid_utf_8 (text b)
let is_valid_utf_16le b = String.is_valid_utf_16le (text b)
let is_valid_utf_16be b = String.is_valid_utf_16be (text b)
let set_utf_8_uchar b i u = Internal_encoding.set_utf_8 b i u
let set_utf_16le_uchar b i u = Internal_encoding.set_utf_16 set_uint16_le b i u
let set_utf_16be_uchar b i u = Internal_encoding.set_utf_16 set_uint16_be b i u

external compare : bytes -> bytes -> int = "%compare"
external equal : bytes -> bytes -> bool = "%equal"
