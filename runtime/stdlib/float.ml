type t = float
type nonrec fpclass = fpclass = FP_normal | FP_subnormal | FP_zero | FP_infinite | FP_nan

let zero = 0.
let one = 1.
let minus_one = -1.
let infinity = infinity
let neg_infinity = neg_infinity
let nan = nan
let quiet_nan = nan
let signaling_nan = float_of_bits 0x7FF0_0000_0000_0001L
let pi = 0x1.921FB54442D18p1
let max_float = max_float
let min_float = min_float
let epsilon = epsilon_float

external neg : float -> float = "%neg"
external add : float -> float -> float = "%add"
external sub : float -> float -> float = "%sub"
external mul : float -> float -> float = "%mul"
external div : float -> float -> float = "%div"
external abs : float -> float = "%abs"
external fma : float -> float -> float -> float = "fma" [@@pure]
external cbrt : float -> float = "cbrt" [@@pure]
external exp2 : float -> float = "exp2" [@@pure]
external log2 : float -> float = "log2" [@@pure]
external erf : float -> float = "erf" [@@pure]
external erfc : float -> float = "erfc" [@@pure]
external trunc : float -> float = "trunc" [@@pure]
external round : float -> float = "round" [@@pure]
external next_after : float -> float -> float = "nextafter" [@@pure]
let rem = mod_float
let pow = ( ** )
let sqrt = sqrt
let exp = exp
let expm1 = expm1
let log = log
let log10 = log10
let log1p = log1p
let cos = cos
let sin = sin
let tan = tan
let acos = acos
let asin = asin
let atan = atan
let atan2 = atan2
let hypot = hypot
let cosh = cosh
let sinh = sinh
let tanh = tanh
let acosh = acosh
let asinh = asinh
let atanh = atanh
let ceil = ceil
let floor = floor
let copy_sign = copysign
let ldexp = ldexp
let succ x = next_after x infinity
let pred x = next_after x neg_infinity

let is_nan (x : float) = x <> x
let is_finite x = abs x < infinity
let is_infinite x = abs x = infinity
let is_integer x = floor x = x && is_finite x
let sign_bit x = Int64.bits_of_float x < 0L

let classify_float x =
  if is_nan x then FP_nan
  else if is_infinite x then FP_infinite
  else if abs x >= min_float then FP_normal
  else if x = 0. then FP_zero
  else FP_subnormal

external binary_exponent : float -> int = "mincc_binary_exponent" [@@pure] [@@internal]
let frexp x = let exponent = binary_exponent x in (ldexp x (-exponent), exponent)
let modf x = let whole = trunc x in (copysign (if is_infinite x then 0. else x -. whole) x, whole)

external of_int : int -> float = "%float_of_int"
external to_int : float -> int = "%int_of_float"
let of_string = float_of_string
let of_string_opt = float_of_string_opt
let to_string = string_of_float

(* Unlike Stdlib's, these put -0. below 0. A NaN wins in [min] and [max], and loses in the [_num] ones. *)
let min (x : float) y = if x < y then x else if y < x then y else if is_nan x || (x = y && sign_bit x) then x else y
let max (x : float) y = if x > y then x else if y > x then y else if is_nan x || (x = y && sign_bit y) then x else y
let min_num x y = if is_nan x then y else if is_nan y then x else min x y
let max_num x y = if is_nan x then y else if is_nan y then x else max x y
let min_max x y = (min x y, max x y)
let min_max_num x y = (min_num x y, max_num x y)

external compare : float -> float -> int = "%compare"
let equal x y = compare x y = 0
let seeded_hash seed (x : float) = hash_value 10 100 seed x
let hash x = seeded_hash 0 x

module Array = Internal_float_array
