type t = in_channel

type nonrec open_flag = open_flag =
  | Open_rdonly | Open_wronly | Open_append | Open_creat | Open_trunc | Open_excl
  | Open_binary | Open_text | Open_nonblock

let stdin = stdin
let open_gen flags permissions path = Input (Internal_channel.open_channel ~for_output:false flags permissions path)
let open_bin path = open_gen [ Open_rdonly ] 0 path
let open_text = open_bin
let close = close_in
let close_noerr (Input channel) = Internal_channel.close_quietly channel

let with_channel channel f = Fun.protect ~finally:(fun () -> close_noerr channel) (fun () -> f channel) [@@internal]
let with_open_gen flags permissions path f = with_channel (open_gen flags permissions path) f
let with_open_bin path f = with_channel (open_bin path) f
let with_open_text = with_open_bin

external read : int -> bytes -> int -> int -> int = "mincc_read" [@@internal]
external read_all_as_text : int -> int = "mincc_read_all" [@@internal]

let input (Input channel) bytes start count =
  if not (is_range start count (Bytes.length bytes)) then invalid_arg "input";
  checked (read channel bytes start count)

let rec input_exactly channel bytes start count =
  if not (is_range start count (Bytes.length bytes)) then invalid_arg "really_input";
  if count > 0 then
    match input channel bytes start count with
    | 0 -> raise End_of_file
    | got -> input_exactly channel bytes (start + got) (count - got)
[@@internal]

let input_string_exactly channel count =
  let bytes = Bytes.create count in
  input_exactly channel bytes 0 count;
  string_of_bytes bytes
[@@internal]

let input_binary_int channel = Int32.to_int (String.get_int32_be (input_string_exactly channel 4) 0) [@@internal]

let[@inline] unless_at_end read = match read () with x -> Some x | exception End_of_file -> None [@@internal]
let input_char channel = unless_at_end (fun () -> input_char channel)
let input_byte channel = unless_at_end (fun () -> input_byte channel)
let input_line channel = unless_at_end (fun () -> input_line channel)
let really_input channel bytes start count = unless_at_end (fun () -> input_exactly channel bytes start count)
let really_input_string channel count = unless_at_end (fun () -> input_string_exactly channel count)
let input_all (Input channel) = check (read_all_as_text channel); take_text ()

let[@tail_mod_cons] rec input_lines channel =
  match input_line channel with Some line -> line :: input_lines channel | None -> []

let rec fold_lines f acc channel =
  match input_line channel with Some line -> fold_lines f (f acc line) channel | None -> acc

let seek channel position = seek_in channel (Int64.to_int position)
let pos channel = Int64.of_int (pos_in channel)
let length channel = Int64.of_int (in_channel_length channel)
let set_binary_mode = set_binary_mode_in
let is_binary_mode (_ : t) = true
let isatty (Input channel) = Internal_channel.is_terminal channel
