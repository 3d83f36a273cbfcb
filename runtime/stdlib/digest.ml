(* MD5 digests. *)

type t = string

external md5 : string -> int -> int -> string -> unit = "mincc_md5" [@@internal]

let substring s start count =
  if not (is_range start count (string_length s)) then invalid_arg "Digest.substring";
  let digest = create_string 16 in
  md5 s start count digest;
  digest

let string s = substring s 0 (string_length s)
let bytes b = string (string_of_bytes b)
let subbytes b start count = substring (string_of_bytes b) start count
let channel source count = string (if count < 0 then In_channel.input_all source else really_input_string source count)
let file path = In_channel.with_open_bin path (fun source -> channel source (-1))
let output target digest = output_string target digest
let input source = really_input_string source 16

let to_hex digest =
  if String.length digest <> 16 then invalid_arg "Digest.to_hex";
  String.init 32 (fun i -> "0123456789abcdef".[(int_of_char digest.[i / 2] lsr (4 - (i mod 2 * 4))) land 15])

let of_hex hex =
  let is_digit = function '0' .. '9' | 'a' .. 'f' | 'A' .. 'F' -> true | _ -> false in
  if String.length hex <> 32 || not (String.for_all is_digit hex) then invalid_arg "Digest.of_hex";
  String.init 16 (fun i -> unsafe_char (int_of_string ("0x" ^ String.sub hex (2 * i) 2)))

let from_hex = of_hex
let compare = String.compare
let equal = String.equal
