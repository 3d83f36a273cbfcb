(* What input and output channels have in common. A channel here is its index in the runtime's table. *)

external open_file : string -> int -> int -> bool -> int = "mincc_open"
external close_file : int -> int = "mincc_close"
external seek_file : int -> int -> int = "mincc_seek"
external file_length : int -> int = "mincc_file_length"
external position : int -> int = "mincc_position"
external is_terminal : int -> bool = "mincc_is_terminal"
external rank : open_flag -> int = "%identity"

let rec flag_bits = function [] -> 0 | flag :: rest -> (1 lsl rank flag) lor flag_bits rest
let open_channel ~for_output flags permissions path = checked (open_file path (flag_bits flags) permissions for_output)
let close channel = check (close_file channel)
let close_quietly channel = if close_file channel < 0 then drop_text ()
let seek channel position = check (seek_file channel position)
let length channel = checked (file_length channel)
