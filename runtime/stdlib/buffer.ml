type t = { mutable bytes : bytes; mutable used : int; first_bytes : bytes } [@@abstract]

let create capacity =
  let bytes = Bytes.create (max 1 (min capacity 0x1FF_FFFF_FFFF_FFF7)) in
  { bytes; used = 0; first_bytes = bytes }

let length buffer = buffer.used
let clear buffer = buffer.used <- 0
let reset buffer = buffer.used <- 0; buffer.bytes <- buffer.first_bytes
let truncate buffer count = if is_range 0 count buffer.used then buffer.used <- count else invalid_arg "Buffer.truncate"

(* Reading *)

let[@inline] text buffer = string_of_bytes buffer.bytes [@@internal]
let contents buffer = String.unsafe_sub (text buffer) 0 buffer.used
let to_bytes buffer = String.as_bytes (contents buffer)
let nth buffer i = if unsigned_less i buffer.used then String.unsafe_get (text buffer) i else invalid_arg "Buffer.nth"

let sub buffer start count =
  if is_range start count buffer.used then String.unsafe_sub (text buffer) start count else invalid_arg "Buffer.sub"

let blit buffer from target into count =
  if not (is_range from count buffer.used) then invalid_arg "Buffer.blit";
  String.checked_blit ~caller:"Buffer.blit" (text buffer) from target into count

let output_buffer channel buffer = output_substring channel (text buffer) 0 buffer.used

(* Adding *)

let[@inline never] grow buffer extra =
  let larger = String.allocate (max (2 * string_length (text buffer)) (buffer.used + extra)) in
  blit_string (text buffer) 0 larger 0 buffer.used;
  buffer.bytes <- String.as_bytes larger
[@@internal]

(* Makes the buffer longer, and returns where the new bytes start. *)
let[@inline] extend buffer count =
  let start = buffer.used in
  if start + count > string_length (text buffer) then grow buffer count;
  buffer.used <- start + count;
  start
[@@internal]

let[@inline] add_char buffer c = let start = extend buffer 1 in String.store (text buffer) start c

let[@inline] unsafe_add buffer s from count = let start = extend buffer count in blit_string s from (text buffer) start count
[@@internal]

let add_string buffer s = unsafe_add buffer s 0 (string_length s)
let add_bytes buffer b = add_string buffer (string_of_bytes b)
let add_buffer buffer other = unsafe_add buffer (text other) 0 other.used

let add_substring buffer s start count =
  if is_range start count (string_length s) then unsafe_add buffer s start count
  else invalid_arg "Buffer.add_substring"

let add_subbytes buffer b start count =
  if is_range start count (Bytes.length b) then unsafe_add buffer (string_of_bytes b) start count
  else invalid_arg "Buffer.add_subbytes"

(* Empties the runtime's text buffer into this one. *)
let[@inline never] add_text buffer = let start = extend buffer (text_length ()) in move_text (text buffer) start
[@@internal]

let add_channel buffer channel count =
  if not (unsigned_less count 0x1FF_FFFF_FFFF_FFF8) then invalid_arg "Buffer.add_channel";
  if buffer.used + count > Bytes.length buffer.bytes then grow buffer count;
  let stop = buffer.used + count in
  while buffer.used < stop do
    match input channel buffer.bytes buffer.used (stop - buffer.used) with
    | 0 -> raise End_of_file
    | got -> buffer.used <- buffer.used + got
  done

let add_substitute buffer value_of s =
  let length = String.length s in
  let is_name_char = function 'a' .. 'z' | 'A' .. 'Z' | '0' .. '9' | '_' -> true | _ -> false in
  let rec end_of_name i = if i < length && is_name_char s.[i] then end_of_name (i + 1) else i in
  let rec closing_bracket opening closing depth i =
    if i >= length then None
    else if s.[i] = closing && depth = 0 then Some i
    else
      let change = if s.[i] = opening then 1 else if s.[i] = closing then -1 else 0 in
      closing_bracket opening closing (depth + change) (i + 1)
  in
  (* The bounds of the name after a dollar sign, and where the text goes on. *)
  let variable i =
    match if i < length then s.[i] else ' ' with
    | ('(' | '{') as opening ->
      let close = closing_bracket opening (if opening = '(' then ')' else '}') 0 (i + 1) in
      Option.map (fun stop -> (i + 1, stop, stop + 1)) close
    | _ -> ( match end_of_name i with stop when stop > i -> Some (i, stop, stop) | _ -> None)
  in
  let rec from i =
    if i < length then
      if s.[i] = '\\' && i + 1 < length && s.[i + 1] = '$' then (add_char buffer '$'; from (i + 2))
      else
        match if s.[i] = '$' then variable (i + 1) else None with
        | Some (start, stop, next) -> add_string buffer (value_of (String.sub s start (stop - start))); from next
        | None -> add_char buffer s.[i]; from (i + 1)
  in
  from 0

(* Sequences, which see later changes to the buffer *)

let to_seqi buffer = Seq.unfold (fun i -> if i < buffer.used then Some ((i, nth buffer i), i + 1) else None) 0
let to_seq buffer = Seq.map snd (to_seqi buffer)
let add_seq buffer seq = Seq.iter (fun c -> add_char buffer c) seq
let of_seq seq = let buffer = create 32 in add_seq buffer seq; buffer

(* Encodings *)

let[@inline] add_encoded size set buffer x = let start = extend buffer size in ignore (set buffer.bytes start x)
[@@internal]

let add_uint8 buffer n = add_encoded 1 Bytes.set_uint8 buffer n
let add_uint16_le buffer n = add_encoded 2 Bytes.set_uint16_le buffer n
let add_uint16_be buffer n = add_encoded 2 Bytes.set_uint16_be buffer n
let add_int32_le buffer n = add_encoded 4 Bytes.set_int32_le buffer n
let add_int32_be buffer n = add_encoded 4 Bytes.set_int32_be buffer n
let add_int64_le buffer n = add_encoded 8 Bytes.set_int64_le buffer n
let add_int64_be buffer n = add_encoded 8 Bytes.set_int64_be buffer n
let add_int8 = add_uint8
let add_int16_le = add_uint16_le
let add_int16_be = add_uint16_be
let add_uint16_ne = add_uint16_le
let add_int16_ne = add_uint16_le
let add_int32_ne = add_int32_le
let add_int64_ne = add_int64_le
let add_utf_8_uchar buffer u = add_encoded (Uchar.utf_8_byte_length u) Bytes.set_utf_8_uchar buffer u
let add_utf_16le_uchar buffer u = add_encoded (Uchar.utf_16_byte_length u) Bytes.set_utf_16le_uchar buffer u
let add_utf_16be_uchar buffer u = add_encoded (Uchar.utf_16_byte_length u) Bytes.set_utf_16be_uchar buffer u
