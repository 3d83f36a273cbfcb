(* No format is interpreted at run time. The compiler (src/typing/format.cpp) turns "%d: %5s\n" into

     { format_text = "%d: %5s\n";
       format_printer = (fun k a b -> k (fun sink ->
         put_int a; put_string ": "; format_string 's' 0 5 b; put_char '\n'));
       format_scanner = ... }

   The printer collects its arguments, and gives [k] a function that writes them to the runtime's text
   buffer. Each function below is a [k] that then moves the text to where it belongs. Once they are
   inlined, only the calls to C are left.

   The text buffer must be empty whenever the program's own code runs, since that code may format too.
   So %a and %t call their printers through the sink, which first moves the text out of the way. *)

external put_char : char -> unit = "mincc_put_char" [@@internal]
external put_string : string -> unit = "mincc_put_string" [@@internal]
external put_char_literal : char -> unit = "mincc_put_char_literal" [@@internal]

(* The conversion's letter, its flags, width and precision (-1 for none), and the value. *)
external format_int : char -> int -> int -> int -> int -> unit = "mincc_format_int" [@@internal]
external format_int32 : char -> int -> int -> int -> int32 -> unit = "mincc_format_int32" [@@internal]
external format_int64 : char -> int -> int -> int -> int64 -> unit = "mincc_format_int64" [@@internal]
external format_float : char -> int -> int -> int -> float -> unit = "mincc_format_float" [@@internal]
external format_string : char -> int -> int -> string -> unit = "mincc_format_string" [@@internal]
external format_bool : int -> int -> bool -> unit = "mincc_format_bool" [@@internal]

let call_printer sink printer = sink.call_printer printer [@@internal]
let flush_sink sink = sink.flush_sink () [@@internal]

(* For a conversion that only Scanf has, and the half of a format that cannot be used. *)
let refuse sink message = call_printer sink (fun _ -> invalid_arg message) [@@internal]
let no_printer _ = invalid_arg "Printf: the format is one for Scanf" [@@internal]
let no_scanner k = k (fun _ _ -> invalid_arg "Scanf: the format is one for Printf") [@@internal]

let[@inline] concatenate first second =
  { format_text = first.format_text ^ "%," ^ second.format_text;
    format_printer = (fun k ->
      first.format_printer (fun write_first ->
        second.format_printer (fun write_second -> k (fun sink -> write_first sink; write_second sink))));
    format_scanner = (fun k ->
      first.format_scanner (fun read_first ->
        second.format_scanner (fun read_second ->
          k (fun source channel ->
            let give_first = read_first source channel in
            let give_second = read_second source channel in
            fun receiver -> give_second (give_first receiver))))) }
[@@internal]

(* To a channel *)

let[@inline] channel_sink channel =
  { call_printer = (fun printer -> output_text channel; printer channel);
    flush_sink = (fun () -> output_text channel; flush channel) }
[@@internal]

let[@inline] write_to channel write = write (channel_sink channel); output_text channel [@@internal]

let[@inline] kfprintf k channel (format : ('a, out_channel, unit, 'd) format4) =
  format.format_printer (fun write -> write_to channel write; k channel)

let[@inline] fprintf channel (format : ('a, out_channel, unit) format) = format.format_printer (fun write -> write_to channel write)

let stdout_sink = channel_sink stdout [@@internal]
let[@inline] print write = write stdout_sink; output_text stdout [@@internal]
let[@inline] printf (format : ('a, out_channel, unit) format) = format.format_printer print
let[@inline] eprintf format = fprintf stderr format

(* To a string *)

let string_sink =
  { call_printer = (fun printer ->
      let before = take_text () in
      let printed = printer () in
      put_string before;
      put_string printed);
    flush_sink = (fun () -> ()) }
[@@internal]

let[@inline] write_to_string write = write string_sink; take_text () [@@internal]
let[@inline] sprintf (format : ('a, unit, string) format) = format.format_printer write_to_string
let[@inline] ksprintf k (format : ('a, unit, string, 'd) format4) = format.format_printer (fun write -> k (write_to_string write))
let kprintf = ksprintf

(* To a buffer *)

let[@inline] write_to_buffer buffer write =
  write { call_printer = (fun printer -> Buffer.add_text buffer; printer buffer); flush_sink = (fun () -> ()) };
  Buffer.add_text buffer
[@@internal]

let[@inline] kbprintf k buffer (format : ('a, Buffer.t, unit, 'd) format4) =
  format.format_printer (fun write -> write_to_buffer buffer write; k buffer)

let[@inline] bprintf buffer (format : ('a, Buffer.t, unit) format) =
  format.format_printer (fun write -> write_to_buffer buffer write)

(* To nowhere *)

let[@inline] ikfprintf k (target : 'b) (format : ('a, 'b, 'c, 'd) format4) = format.format_printer (fun _ -> k target)
let[@inline] ifprintf target format = ikfprintf ignore target format
let ikbprintf k buffer (format : ('a, Buffer.t, unit, 'd) format4) = ikfprintf k buffer format
let ibprintf buffer format = ikbprintf ignore buffer format
