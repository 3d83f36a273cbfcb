type t = out_channel

type nonrec open_flag = open_flag =
  | Open_rdonly | Open_wronly | Open_append | Open_creat | Open_trunc | Open_excl
  | Open_binary | Open_text | Open_nonblock

let stdout = stdout
let stderr = stderr
let open_gen flags permissions path = Output (Internal_channel.open_channel ~for_output:true flags permissions path)
let open_bin path = open_gen [ Open_wronly; Open_creat; Open_trunc ] 0o666 path
let open_text = open_bin
let close (Output channel) = flush (Output channel); Internal_channel.close channel

let close_noerr (Output channel) =
  (try flush (Output channel) with Sys_error _ -> ());
  Internal_channel.close_quietly channel

let with_channel channel f = Fun.protect ~finally:(fun () -> close_noerr channel) (fun () -> f channel) [@@internal]
let with_open_gen flags permissions path f = with_channel (open_gen flags permissions path) f
let with_open_bin path f = with_channel (open_bin path) f
let with_open_text = with_open_bin

external write : int -> string -> int -> int -> int = "mincc_write" [@@internal]
external set_buffering : int -> bool -> int = "mincc_set_buffered" [@@internal]
external buffering : int -> bool = "mincc_is_buffered" [@@internal]

let output_range ~caller (Output channel) s start count =
  if not (is_range start count (string_length s)) then invalid_arg caller;
  check (write channel s start count)
[@@internal]

let output channel bytes start count = output_range ~caller:"output" channel (string_of_bytes bytes) start count
let output_substring channel s start count = output_range ~caller:"output_substring" channel s start count
let output_binary_int channel n = for byte = 3 downto 0 do output_byte channel (n asr (8 * byte)) done [@@internal]
let output_char = output_char
let output_byte = output_byte
let output_string = output_string
let output_bytes = output_bytes
let flush = flush
let flush_all = flush_all

let file_length (Output channel) = Internal_channel.length channel [@@internal]
let seek channel position = seek_out channel (Int64.to_int position)
let pos channel = Int64.of_int (pos_out channel)
let length channel = Int64.of_int (file_length channel)
let set_binary_mode = set_binary_mode_out
let is_binary_mode (_ : t) = true
let set_buffered (Output channel) buffered = check (set_buffering channel buffered)
let is_buffered (Output channel) = buffering channel
let isatty (Output channel) = Internal_channel.is_terminal channel
