(* The compiler (src/typing/format.cpp) gives the format " %d %s" the scanner

     fun k -> k (fun source channel ->
       skip_blanks source; let a = read_decimal source in
       skip_blanks source; let b = read_word source max_int in
       fun receiver -> receiver a b)

   whose readers are in internal_scan.ml. Each %r adds a parameter after [k], which is applied to [channel]. *)

exception Scan_failure of string

module Scanning = struct
  type in_channel = scan_source
  type scanbuf = in_channel
  type file_name = string

  let make ?(window = Bytes.empty) ?(close_source = ignore) source_name refill : in_channel =
    { window; token_start = 0; cursor = 0; window_end = Bytes.length window; exhausted = Bytes.length window > 0;
      earlier_chars = 0; earlier_lines = 0; tokens_read = 0; refill; close_source; source_name }
  [@@internal]

  let of_channel name channel = make name ~close_source:(fun () -> close_in channel) (fun bytes start count -> input channel bytes start count)
  [@@internal]

  let from_string s = make "unnamed character string" ~window:(Bytes.unsafe_of_string s) (fun _ _ _ -> 0)

  let from_function next =
    make "unnamed function" (fun bytes start _ -> match next () with c -> Bytes.set bytes start c; 1 | exception End_of_file -> 0)

  let from_channel channel = of_channel "unnamed Stdlib input channel" channel
  let stdin = of_channel "-" stdin
  let open_in path = if path = "-" then stdin else of_channel path (open_in path)
  let open_in_bin = open_in
  let from_file = open_in
  let from_file_bin = open_in
  let close_in (source : in_channel) = source.close_source ()
  let end_of_input (source : in_channel) = Internal_scan.(peek source = end_of_input)
  let beginning_of_input (source : in_channel) = Internal_scan.char_count source = 0
  let name_of_input (source : in_channel) = source.source_name
end

type ('a, 'b, 'c, 'd) scanner = ('a, Scanning.in_channel, 'b, 'c, 'a -> 'd, 'd) format6 -> 'c
type ('a, 'b, 'c, 'd) scanner_opt = ('a, Scanning.in_channel, 'b, 'c, 'a -> 'd option, 'd) format6 -> 'c

let[@inline never] unless_scan_error failure = match failure with Scan_failure _ | Failure _ | End_of_file -> () | _ -> reraise failure
[@@internal]

let[@inline never] explain source = function
  | Scan_failure reason | Failure reason ->
    Scan_failure (Printf.sprintf "scanf: bad input at char number %d: %s" (Internal_scan.char_count source) reason)
  | failure -> failure
[@@internal]

(* Exceptions that the receiver raises are not the scanner's to handle. *)
let[@inline] scan ~success ~failure (source : Scanning.in_channel) format =
  format.format_scanner (fun read receiver ->
    match read source source with give -> success (give receiver) | exception e -> failure e)
[@@internal]

let[@inline] bscanf source : ('a, 'b, 'c, 'd) scanner =
 fun format -> scan source format ~success:(fun x -> x) ~failure:(fun e -> raise (explain source e))

let[@inline] kscanf source on_error : ('a, 'b, 'c, 'd) scanner =
 fun format -> scan source format ~success:(fun x -> x) ~failure:(fun e -> unless_scan_error e; on_error source e)

let[@inline] bscanf_opt source : ('a, 'b, 'c, 'd) scanner_opt =
 fun format -> scan source format ~success:(fun x -> Some x) ~failure:(fun e -> unless_scan_error e; None)

let[@inline] scanf format = bscanf Scanning.stdin format
let[@inline] scanf_opt format = bscanf_opt Scanning.stdin format
let[@inline] sscanf s format = bscanf (Scanning.from_string s) format
let[@inline] sscanf_opt s format = bscanf_opt (Scanning.from_string s) format
let[@inline] ksscanf s on_error format = kscanf (Scanning.from_string s) on_error format
let unescaped s = sscanf ("\"" ^ s ^ "\"") "%S%!" (fun contents -> contents)
