(* The names that every program sees. This file is parsed on every compile, so anything long and
   seldom used lives in another module. docs/library.md explains the primitives. *)

exception Exit

external raise : exn -> 'a = "%raise"
external raise_notrace : exn -> 'a = "%raise"
let[@inline] failwith message = raise (Failure message)
let[@inline] invalid_arg message = raise (Invalid_argument message)

(* Comparisons and booleans *)

external ( = ) : 'a -> 'a -> bool = "%equal"
external ( <> ) : 'a -> 'a -> bool = "%not_equal"
external ( < ) : 'a -> 'a -> bool = "%less"
external ( > ) : 'a -> 'a -> bool = "%greater"
external ( <= ) : 'a -> 'a -> bool = "%less_equal"
external ( >= ) : 'a -> 'a -> bool = "%greater_equal"
external compare : 'a -> 'a -> int = "%compare"
external ( == ) : 'a -> 'a -> bool = "%physical_equal"
external ( != ) : 'a -> 'a -> bool = "%physical_not_equal"
let min a b = if a <= b then a else b
let max a b = if a >= b then a else b
external not : bool -> bool = "%not"
external ( && ) : bool -> bool -> bool = "%and_also"
external ( || ) : bool -> bool -> bool = "%or_else"
external ( & ) : bool -> bool -> bool = "%and_also"
external ( or ) : bool -> bool -> bool = "%or_else"

(* Functions, pairs, references, results and lists *)

external ( |> ) : 'a -> ('a -> 'b) -> 'b = "%pipe"
external ( @@ ) : ('a -> 'b) -> 'a -> 'b = "%apply"
external ignore : 'a -> unit = "%ignore"
external fst : 'a * 'b -> 'a = "%fst"
external snd : 'a * 'b -> 'b = "%snd"

type 'a ref = { mutable contents : 'a }
external ref : 'a -> 'a ref = "%ref"
external ( ! ) : 'a ref -> 'a = "%deref"
external ( := ) : 'a ref -> 'a -> unit = "%assign"
external incr : int ref -> unit = "%incr"
external decr : int ref -> unit = "%decr"

type ('a, 'b) result = Ok of 'a | Error of 'b

let[@tail_mod_cons] rec ( @ ) front back = match front with [] -> back | x :: rest -> x :: (rest @ back)

external placeholder : unit -> 'a = "%default" [@@internal]
external same : 'a -> 'a -> bool = "%same" [@@internal]
external equivalent : 'a -> 'a -> bool = "%equivalent" [@@internal]  (* compare a b = 0 *)
external reraise : exn -> 'a = "%reraise" [@@internal]
external hash_value : int -> int -> int -> 'a -> int = "%hash" [@@internal]

(* Integers *)

external ( ~- ) : int -> int = "%neg"
external ( ~+ ) : int -> int = "%identity"
external ( + ) : int -> int -> int = "%add"
external ( - ) : int -> int -> int = "%sub"
external ( * ) : int -> int -> int = "%mul"
external ( / ) : int -> int -> int = "%div"
external ( mod ) : int -> int -> int = "%mod"
external ( land ) : int -> int -> int = "%and"
external ( lor ) : int -> int -> int = "%or"
external ( lxor ) : int -> int -> int = "%xor"
external ( lsl ) : int -> int -> int = "%shift_left"
external ( lsr ) : int -> int -> int = "%shift_right_logical"
external ( asr ) : int -> int -> int = "%shift_right"
external unsigned_less : int -> int -> bool = "%unsigned_less" [@@internal]
let succ n = n + 1
let pred n = n - 1
let abs n = if n >= 0 then n else -n
let lnot n = n lxor -1
let max_int = 0x3FFF_FFFF_FFFF_FFFF
let min_int = -0x4000_0000_0000_0000

(* Whether [count] elements from [start] lie within [length]. *)
let[@inline] is_range start count length = start lor count >= 0 && start <= length - count [@@internal]

(* Floats *)

external ( ~-. ) : float -> float = "%neg"
external ( ~+. ) : float -> float = "%identity"
external ( +. ) : float -> float -> float = "%add"
external ( -. ) : float -> float -> float = "%sub"
external ( *. ) : float -> float -> float = "%mul"
external ( /. ) : float -> float -> float = "%div"
external ( ** ) : float -> float -> float = "pow" [@@pure]
external abs_float : float -> float = "%abs"
external sqrt : float -> float = "%sqrt"
external floor : float -> float = "%floor"
let ceil x = -.floor (-.x)
external exp : float -> float = "exp" [@@pure]
external expm1 : float -> float = "expm1" [@@pure]
external log : float -> float = "log" [@@pure]
external log10 : float -> float = "log10" [@@pure]
external log1p : float -> float = "log1p" [@@pure]
external cos : float -> float = "cos" [@@pure]
external sin : float -> float = "sin" [@@pure]
external tan : float -> float = "tan" [@@pure]
external acos : float -> float = "acos" [@@pure]
external asin : float -> float = "asin" [@@pure]
external atan : float -> float = "atan" [@@pure]
external atan2 : float -> float -> float = "atan2" [@@pure]
external hypot : float -> float -> float = "hypot" [@@pure]
external cosh : float -> float = "cosh" [@@pure]
external sinh : float -> float = "sinh" [@@pure]
external tanh : float -> float = "tanh" [@@pure]
external acosh : float -> float = "acosh" [@@pure]
external asinh : float -> float = "asinh" [@@pure]
external atanh : float -> float = "atanh" [@@pure]
external copysign : float -> float -> float = "copysign" [@@pure]
external mod_float : float -> float -> float = "fmod" [@@pure]
external ldexp : float -> int -> float = "mincc_ldexp" [@@pure]
external float : int -> float = "%float_of_int"
external float_of_int : int -> float = "%float_of_int"
external truncate : float -> int = "%int_of_float"
external int_of_float : float -> int = "%int_of_float"
external float_of_bits : int64 -> float = "%float_of_bits" [@@internal]
let infinity = float_of_bits 0x7FF0_0000_0000_0000L
let neg_infinity = float_of_bits 0xFFF0_0000_0000_0000L
let nan = float_of_bits 0x7FF8_0000_0000_0001L
let max_float = 0x1.FFFFFFFFFFFFFp1023
let min_float = 0x1p-1022
let epsilon_float = 0x1p-52

type fpclass = FP_normal | FP_subnormal | FP_zero | FP_infinite | FP_nan
let classify_float x = Float.classify_float x
let frexp x = Float.frexp x
let modf x = Float.modf x

(* Characters and strings *)

external int_of_char : char -> int = "%identity"
external unsafe_char : int -> char = "%identity" [@@internal]
let char_of_int n = if unsigned_less n 256 then unsafe_char n else invalid_arg "char_of_int"

external string_length : string -> int = "%length" [@@internal]
external create_string : int -> string = "%create" [@@internal]
external blit_string : string -> int -> string -> int -> int -> unit = "%blit" [@@internal]
external string_of_bytes : bytes -> string = "%identity" [@@internal]

let ( ^ ) left right =
  let result = create_string (string_length left + string_length right) in
  blit_string left 0 result 0 (string_length left);
  blit_string right 0 result (string_length left) (string_length right);
  result

(* The runtime has one buffer of text, empty between uses. The put functions add to it. It is also
   how a C function returns a string, or the reason why it failed. *)

external put_int : int -> unit = "mincc_put_int" [@@internal]
external put_float : float -> unit = "mincc_put_float" [@@internal]
external text_length : unit -> int = "mincc_text_length" [@@internal]
external move_text : string -> int -> unit = "mincc_move_text" [@@internal]
external drop_text : unit -> unit = "mincc_drop_text" [@@internal]

let[@inline never] take_text () =
  let text = create_string (text_length ()) in
  move_text text 0;
  text
[@@internal]

let[@inline never] system_error () = Sys_error (take_text ()) [@@internal]
let[@inline] checked status = if status < 0 then raise (system_error ()) else status [@@internal]
let[@inline] check status = if status < 0 then raise (system_error ()) [@@internal]

(* Conversions. A parser that fails returns zero. *)

external parse_int : string -> int = "mincc_parse_int" [@@internal]
external parse_float : string -> float = "mincc_parse_float" [@@internal]
external parse_failed : unit -> bool = "mincc_parse_failed" [@@internal]

let int_of_string_opt s = match parse_int s with 0 when parse_failed () -> None | n -> Some n
let int_of_string s = match parse_int s with 0 when parse_failed () -> failwith "int_of_string" | n -> n
let float_of_string_opt s = match parse_float s with 0. when parse_failed () -> None | x -> Some x
let float_of_string s = match float_of_string_opt s with Some x -> x | None -> failwith "float_of_string"
let bool_of_string_opt = function "true" -> Some true | "false" -> Some false | _ -> None
let bool_of_string s = match bool_of_string_opt s with Some b -> b | None -> invalid_arg "bool_of_string"
let string_of_int n = put_int n; take_text ()
let string_of_float x = put_float x; take_text ()
let string_of_bool b = if b then "true" else "false"

(* Channels are indices into a table in the runtime. *)

type in_channel = Input of int [@@abstract]
type out_channel = Output of int [@@abstract]
type open_flag =
  | Open_rdonly | Open_wronly | Open_append | Open_creat | Open_trunc | Open_excl
  | Open_binary | Open_text | Open_nonblock

let stdin = Input 0
let stdout = Output 1
let stderr = Output 2

external write_byte : int -> int -> int = "mincc_write_byte" [@@internal]
external write_string : int -> string -> int = "mincc_write_string" [@@internal]
external write_text : int -> int = "mincc_write_text" [@@internal]
external flush_channel : int -> int = "mincc_flush" [@@internal]
external flush_all : unit -> unit = "mincc_flush_all"

let[@inline never] output_byte (Output channel) byte = check (write_byte channel byte)
let[@inline never] output_string (Output channel) s = check (write_string channel s)
let[@inline never] output_text (Output channel) = check (write_text channel) [@@internal]
let[@inline never] flush (Output channel) = check (flush_channel channel)
let output_char channel c = output_byte channel (int_of_char c)
let output_bytes channel bytes = output_string channel (string_of_bytes bytes)
let[@inline never] output_newline channel = output_char channel '\n'; flush channel [@@internal]

let print_char c = output_char stdout c
let print_string s = output_string stdout s
let print_bytes bytes = output_bytes stdout bytes
let print_int n = put_int n; output_text stdout
let print_float x = put_float x; output_text stdout
let print_newline () = output_newline stdout
let print_endline s = print_string s; print_newline ()
let prerr_char c = output_char stderr c
let prerr_string s = output_string stderr s
let prerr_bytes bytes = output_bytes stderr bytes
let prerr_int n = put_int n; output_text stderr
let prerr_float x = put_float x; output_text stderr
let prerr_newline () = output_newline stderr
let prerr_endline s = prerr_string s; prerr_newline ()

external read_byte : int -> int = "mincc_read_byte" [@@internal]
external read_line_as_text : int -> int = "mincc_read_line" [@@internal]

(* The runtime's readers give -1 for an error and -2 for the end of the input. *)
let[@inline never] read_error status = if status = -2 then End_of_file else system_error () [@@internal]
let input_byte (Input channel) = match read_byte channel with n when n < 0 -> raise (read_error n) | n -> n
let input_char channel = unsafe_char (input_byte channel)
let[@inline never] input_line (Input channel) =
  match read_line_as_text channel with 0 -> take_text () | status -> raise (read_error status)

let read_line () = flush stdout; input_line stdin

external string_get : string -> int -> char = "%unsafe_get" [@@internal]

(* A line with a number may end in CRLF, although OCaml refuses that. *)
let[@inline never] read_number_line () =
  let line = read_line () in
  let last = string_length line - 1 in
  if last < 0 || string_get line last <> '\r' then line
  else
    let number = create_string last in
    blit_string line 0 number 0 last;
    number
[@@internal]

let[@inline never] read_int () = int_of_string (read_number_line ())
let[@inline never] read_float () = float_of_string (read_number_line ())
let read_int_opt () = int_of_string_opt (read_number_line ())
let read_float_opt () = float_of_string_opt (read_number_line ())

let open_out_gen flags permissions path = Out_channel.open_gen flags permissions path
let open_out path = Out_channel.open_text path
let open_out_bin path = Out_channel.open_bin path
let output channel bytes start count = Out_channel.output channel bytes start count
let output_substring channel s start count = Out_channel.output_substring channel s start count
let output_binary_int channel n = Out_channel.output_binary_int channel n
let seek_out (Output channel) position = Internal_channel.seek channel position
let pos_out (Output channel) = Internal_channel.position channel
let out_channel_length channel = Out_channel.file_length channel
let close_out channel = Out_channel.close channel
let close_out_noerr channel = Out_channel.close_noerr channel
let set_binary_mode_out (_ : out_channel) (_ : bool) = ()

let open_in_gen flags permissions path = In_channel.open_gen flags permissions path
let open_in path = In_channel.open_text path
let open_in_bin path = In_channel.open_bin path
let input channel bytes start count = In_channel.input channel bytes start count
let really_input channel bytes start count = In_channel.input_exactly channel bytes start count
let really_input_string channel count = In_channel.input_string_exactly channel count
let input_binary_int channel = In_channel.input_binary_int channel
let seek_in (Input channel) position = Internal_channel.seek channel position
let pos_in (Input channel) = Internal_channel.position channel
let in_channel_length (Input channel) = Internal_channel.length channel
let close_in (Input channel) = Internal_channel.close channel
let close_in_noerr channel = In_channel.close_noerr channel
let set_binary_mode_in (_ : in_channel) (_ : bool) = ()

(* Formats. The compiler turns a format literal into this record; printf.ml and scanf.ml show how. *)

type ('channel, 'result) print_sink = { call_printer : ('channel -> 'result) -> unit; flush_sink : unit -> unit }
[@@internal]

type scan_source = {
  mutable window : bytes;  (* the unread input is from [cursor] to [window_end] *)
  mutable token_start : int;
  mutable cursor : int;
  mutable window_end : int;
  mutable exhausted : bool;
  mutable earlier_chars : int;  (* of the input that has left the window *)
  mutable earlier_lines : int;
  mutable tokens_read : int;
  refill : bytes -> int -> int -> int;
  close_source : unit -> unit;
  source_name : string;
}
[@@abstract] [@@internal]

type ('a, 'b, 'c, 'd, 'e, 'f) format6 = {
  format_text : string;
  format_printer : ((('b, 'c) print_sink -> unit) -> 'f) -> 'a;
  format_scanner : ((scan_source -> 'b -> 'a -> 'f) -> 'e) -> 'd;
}
[@@abstract] [@@format]

type ('a, 'b, 'c, 'd) format4 = ('a, 'b, 'c, 'c, 'c, 'd) format6
type ('a, 'b, 'c) format = ('a, 'b, 'c, 'c) format4

let string_of_format format = format.format_text
let format_of_string (format : (_, _, _, _, _, _) format6) = format
let ( ^^ ) first second = Printf.concatenate first second

(* Ending the program *)

external stop : int -> unit = "mincc_exit" [@@internal]

let at_exit (action : unit -> unit) =
  let earlier = exit_hook.held in
  exit_hook.held <- (fun () -> exit_hook.held <- earlier; action (); exit_hook.held ())

let do_at_exit () = exit_hook.held ()
let exit status = do_at_exit (); stop status; placeholder ()
