(* Each operation is Int64's, on the sign extension; [wrap] keeps the low 32 bits of the result. *)

type t = int32

external wide : int32 -> int64 = "%identity" [@@internal]
external narrow : int64 -> int32 = "%identity" [@@internal]
let wrap n = Int64.to_int32 n [@@internal]
let unsigned n = Int64.logand (wide n) 0xFFFF_FFFFL [@@internal]

let zero = 0l
let one = 1l
let minus_one = -1l
let max_int = 0x7FFF_FFFFl
let min_int = 0x8000_0000l
let neg n = wrap (Int64.neg (wide n))
let add a b = wrap (Int64.add (wide a) (wide b))
let sub a b = wrap (Int64.sub (wide a) (wide b))
let mul a b = wrap (Int64.mul (wide a) (wide b))
let div a b = wrap (Int64.div (wide a) (wide b))
let rem a b = narrow (Int64.rem (wide a) (wide b))
let unsigned_div a b = wrap (Int64.div (unsigned a) (unsigned b))
let unsigned_rem a b = wrap (Int64.rem (unsigned a) (unsigned b))
let succ n = add n 1l
let pred n = sub n 1l
let abs n = if n >= 0l then n else neg n
let logand a b = narrow (Int64.logand (wide a) (wide b))
let logor a b = narrow (Int64.logor (wide a) (wide b))
let logxor a b = narrow (Int64.logxor (wide a) (wide b))
let lognot n = logxor n (-1l)
let shift_left n count = wrap (Int64.shift_left (wide n) count)
let shift_right n count = narrow (Int64.shift_right (wide n) count)
let shift_right_logical n count = wrap (Int64.shift_right_logical (unsigned n) count)

let of_int n = wrap (Int64.of_int n)
let to_int n = Int64.to_int (wide n)
let unsigned_to_int n = Some (Int64.to_int (unsigned n))
let of_float x = wrap (Int64.of_float x)
let to_float n = Int64.to_float (wide n)
external bits_of_float : float -> int32 = "mincc_single_bits" [@@pure]
external float_of_bits : int32 -> float = "mincc_single_of_bits" [@@pure]
let of_string_opt s = match Int64.parse ~bits:32 s with Some n -> Some (narrow n) | None -> None
let of_string s = match of_string_opt s with Some n -> n | None -> failwith "Int32.of_string"
let to_string n = string_of_int (to_int n)

let unsigned_compare a b = Int64.compare (unsigned a) (unsigned b)
external compare : int32 -> int32 -> int = "%compare"
external equal : int32 -> int32 -> bool = "%equal"
let min (a : int32) b = min a b
let max (a : int32) b = max a b
let seeded_hash seed (n : int32) = hash_value 10 100 seed n
let hash n = seeded_hash 0 n
