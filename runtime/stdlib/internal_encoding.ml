(* Binary integers, UTF-8 and UTF-16 in strings and bytes. *)

external unsafe_get_int64 : string -> int -> int64 = "%get64"
external unsafe_set_int64 : bytes -> int -> int64 -> unit = "%set64"

let[@inline] check_bounds start size length = if not (is_range start size length) then invalid_arg "index out of bounds"
let[@inline] byte s i = int_of_char (String.unsafe_get s i)
let[@inline] set_byte b i n = Bytes.unsafe_set b i (unsafe_char (n land 255))
let[@inline] sign_extend bits n = (n lsl (63 - bits)) asr (63 - bits)

(* [size] is 2 or 4. *)
let[@inline] get_little_endian size s i =
  check_bounds i size (String.length s);
  let[@inline] pair i = byte s i lor (byte s (i + 1) lsl 8) in
  if size = 2 then pair i else pair i lor (pair (i + 2) lsl 16)

let[@inline] get_big_endian size s i =
  check_bounds i size (String.length s);
  let[@inline] pair i = (byte s i lsl 8) lor byte s (i + 1) in
  if size = 2 then pair i else (pair i lsl 16) lor pair (i + 2)

let[@inline] set_little_endian size b i n =
  check_bounds i size (Bytes.length b);
  let[@inline] pair i n = set_byte b i n; set_byte b (i + 1) (n lsr 8) in
  pair i n;
  if size = 4 then pair (i + 2) (n lsr 16)

let[@inline] set_big_endian size b i n =
  check_bounds i size (Bytes.length b);
  let[@inline] pair i n = set_byte b i (n lsr 8); set_byte b (i + 1) n in
  if size = 2 then pair i n else (pair i (n lsr 16); pair (i + 2) n)

let get_int64 s i = check_bounds i 8 (String.length s); unsafe_get_int64 s i
let set_int64 b i n = check_bounds i 8 (Bytes.length b); unsafe_set_int64 b i n

let swap_bytes n =
  let[@inline] swap bits mask n =
    Int64.(logor (shift_left (logand n mask) bits) (logand (shift_right_logical n bits) mask))
  in
  n |> swap 8 0x00FF_00FF_00FF_00FFL |> swap 16 0x0000_FFFF_0000_FFFFL |> swap 32 0xFFFF_FFFFL

(* An invalid decode is as long as the longest start of a valid sequence, and at least one byte. *)
let get_utf_8 s i =
  let lead = int_of_char s.[i] in
  (* The range of the second byte rules out overlong forms, surrogates and what is above U+10FFFF. *)
  let rec continue size read code low high =
    if read = size then Uchar.utf_decode size (Uchar.unsafe_of_int code)
    else
      let next = if i + read < String.length s then byte s (i + read) else 0 in
      if next < low || next > high then Uchar.utf_decode_invalid read
      else continue size (read + 1) ((code lsl 6) lor (next land 0x3F)) 0x80 0xBF
  in
  if lead < 0x80 then Uchar.utf_decode 1 (Uchar.unsafe_of_int lead)
  else if lead < 0xC2 || lead > 0xF4 then Uchar.utf_decode_invalid 1
  else if lead < 0xE0 then continue 2 1 (lead land 0x1F) 0x80 0xBF
  else if lead < 0xF0 then
    continue 3 1 (lead land 0x0F) (if lead = 0xE0 then 0xA0 else 0x80) (if lead = 0xED then 0x9F else 0xBF)
  else continue 4 1 (lead land 0x07) (if lead = 0xF0 then 0x90 else 0x80) (if lead = 0xF4 then 0x8F else 0xBF)

let get_utf_16 get_unit s i =
  check_bounds i 1 (String.length s);
  let available = String.length s - i in
  if available = 1 then Uchar.utf_decode_invalid 1
  else
    match get_unit s i with
    | high when high < 0xD800 || high > 0xDFFF -> Uchar.utf_decode 2 (Uchar.unsafe_of_int high)
    | high when high > 0xDBFF -> Uchar.utf_decode_invalid 2
    | _ when available < 4 -> Uchar.utf_decode_invalid available
    | high ->
      let low = get_unit s (i + 2) in
      if low < 0xDC00 || low > 0xDFFF then Uchar.utf_decode_invalid 2
      else Uchar.utf_decode 4 (Uchar.unsafe_of_int (0x10000 + ((high land 0x3FF) lsl 10) + (low land 0x3FF)))

let is_valid decode s =
  let rec from i =
    i >= String.length s
    || (let decoded = decode s i in
        Uchar.utf_decode_is_valid decoded && from (i + Uchar.utf_decode_length decoded))
  in
  from 0

(* The setters return the bytes written: none if the character does not fit. *)
let set_utf_8 b i u =
  check_bounds i 1 (Bytes.length b);
  let code = Uchar.to_int u and size = Uchar.utf_8_byte_length u in
  if size > Bytes.length b - i then 0
  else begin
    set_byte b i (if size = 1 then code else (0xF00 lsr size) lor (code lsr (6 * (size - 1))));
    for n = 1 to size - 1 do set_byte b (i + n) (0x80 lor ((code lsr (6 * (size - 1 - n))) land 0x3F)) done;
    size
  end

let set_utf_16 set_unit b i u =
  check_bounds i 1 (Bytes.length b);
  let code = Uchar.to_int u and size = Uchar.utf_16_byte_length u in
  if size > Bytes.length b - i then 0
  else begin
    if size = 2 then set_unit b i code
    else (set_unit b i (0xD800 lor ((code - 0x10000) lsr 10)); set_unit b (i + 2) (0xDC00 lor (code land 0x3FF)));
    size
  end
