type t = Uchar of int [@@abstract] [@@unboxed]

let min = Uchar 0
let max = Uchar 0x10FFFF
let bom = Uchar 0xFEFF
let rep = Uchar 0xFFFD
let succ (Uchar n) = if n = 0x10FFFF then invalid_arg "U+10FFFF has no successor" else Uchar (if n = 0xD7FF then 0xE000 else n + 1)
let pred (Uchar n) = if n = 0 then invalid_arg "U+0000 has no predecessor" else Uchar (if n = 0xE000 then 0xD7FF else n - 1)
let is_valid n = (0 <= n && n <= 0xD7FF) || (0xE000 <= n && n <= 0x10FFFF)
let of_int n = if is_valid n then Uchar n else invalid_arg (Printf.sprintf "%X is not a Unicode scalar value" n)
let unsafe_of_int n = Uchar n
let to_int (Uchar n) = n
let is_char (Uchar n) = n < 256
let of_char c = Uchar (int_of_char c)
let to_char (Uchar n) = if n < 256 then unsafe_char n else invalid_arg (Printf.sprintf "U+%04X is not a latin1 character" n)
let unsafe_to_char (Uchar n) = unsafe_char n
let equal (Uchar a) (Uchar b) = a = b
let compare (Uchar a) (Uchar b) = compare a b
let seeded_hash seed (Uchar n) = hash_value 10 100 seed n
let hash u = seeded_hash 0 u

type utf_decode = { is_valid_decode : bool; decoded_length : int; decoded : t } [@@abstract]

let utf_decode_is_valid d = d.is_valid_decode
let utf_decode_uchar d = d.decoded
let utf_decode_length d = d.decoded_length
let utf_decode length u = { is_valid_decode = true; decoded_length = length; decoded = u }
let utf_decode_invalid length = { is_valid_decode = false; decoded_length = length; decoded = rep }
let utf_8_byte_length (Uchar n) = if n < 0x80 then 1 else if n < 0x800 then 2 else if n < 0x10000 then 3 else 4
let utf_16_byte_length (Uchar n) = if n < 0x10000 then 2 else 4
