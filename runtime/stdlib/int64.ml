type t = int64

let zero = 0L
let one = 1L
let minus_one = -1L
let max_int = 0x7FFF_FFFF_FFFF_FFFFL
let min_int = 0x8000_0000_0000_0000L
external neg : int64 -> int64 = "%neg"
external add : int64 -> int64 -> int64 = "%add"
external sub : int64 -> int64 -> int64 = "%sub"
external mul : int64 -> int64 -> int64 = "%mul"
external div : int64 -> int64 -> int64 = "%div"
external rem : int64 -> int64 -> int64 = "%mod"
let succ n = add n 1L
let pred n = sub n 1L
let abs n = if n >= 0L then n else neg n
external logand : int64 -> int64 -> int64 = "%and"
external logor : int64 -> int64 -> int64 = "%or"
external logxor : int64 -> int64 -> int64 = "%xor"
let lognot n = logxor n (-1L)
external shift_left : int64 -> int -> int64 = "%shift_left"
external shift_right : int64 -> int -> int64 = "%shift_right"
external shift_right_logical : int64 -> int -> int64 = "%shift_right_logical"

external below : int64 -> int64 -> bool = "%unsigned_less" [@@internal]
let unsigned_compare a b = if below a b then -1 else if a = b then 0 else 1

(* Halving the dividend lets signed division do the work; the quotient is then at most one short. *)
let unsigned_div a b =
  let estimate = if b < 0L then 0L else shift_left (div (shift_right_logical a 1) b) 1 in
  if below (sub a (mul estimate b)) b then estimate else succ estimate

let unsigned_rem a b = sub a (mul (unsigned_div a b) b)

external of_int : int -> int64 = "%int64_of_int"
external to_int : int64 -> int = "%int_of_int64"
let unsigned_to_int n = if below n 0x4000_0000_0000_0000L then Some (to_int n) else None
external of_float : float -> int64 = "%int_of_float"
external to_float : int64 -> float = "%float_of_int"
external bits_of_float : float -> int64 = "%bits_of_float"
external float_of_bits : int64 -> float = "%float_of_bits"

(* An int32 is held as its sign extension. *)
external of_int32 : int32 -> int64 = "%identity"
external unsafe_to_int32 : int64 -> int32 = "%identity" [@@internal]
let to_int32 n = unsafe_to_int32 (shift_right (shift_left n 32) 32)

external parse_bits : string -> int -> int64 = "mincc_parse_integer" [@@internal]
let parse ~bits s = match parse_bits s bits with 0L when parse_failed () -> None | n -> Some n [@@internal]
let of_string_opt s = parse ~bits:64 s
let of_string s = match of_string_opt s with Some n -> n | None -> failwith "Int64.of_string"
external put : int64 -> unit = "mincc_put_int" [@@internal]
let to_string n = put n; take_text ()

external compare : int64 -> int64 -> int = "%compare"
external equal : int64 -> int64 -> bool = "%equal"
let min (a : int64) b = min a b
let max (a : int64) b = max a b
let seeded_hash seed (n : int64) = hash_value 10 100 seed n
let hash n = seeded_hash 0 n
