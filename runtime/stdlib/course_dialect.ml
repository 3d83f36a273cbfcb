(* What --mincaml changes: input is read by blank-separated tokens, and print_char takes an int. *)

external read_token_as_text : int -> int = "mincc_read_token" [@@internal]

let read_token () =
  flush stdout;
  match read_token_as_text 0 with 0 -> take_text () | status -> raise (read_error status)
[@@internal]

let[@inline never] read_int () = int_of_string (read_token ())
let[@inline never] read_float () = float_of_string (read_token ())
let print_char byte = output_byte stdout byte
