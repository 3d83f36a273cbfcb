let printers : (exn -> string option) list ref = ref [] [@@internal]
let register_printer printer = printers := printer :: !printers
let use_printers failure = List.find_map (fun printer -> try printer failure with _ -> None) !printers
let to_string_default = function Undefined -> "CamlinternalLazy.Undefined" | failure -> exception_text failure

let rec to_string failure =
  match (use_printers failure, failure) with
  | Some text, _ -> text
  | None, Fun.Finally_raised cause -> "Fun.Finally_raised: " ^ to_string cause
  | None, _ -> to_string_default failure

let report failure = prerr_endline ("Uncaught exception: " ^ to_string failure) [@@internal]
let print f x = try f x with failure -> report failure; reraise failure
let catch f x = try f x with failure -> flush stdout; report failure; exit 2

(* Backtraces are never recorded: these act as OCaml's do in a program built without -g. *)

let wants_backtraces = ref false [@@internal]
let record_backtrace wanted = wants_backtraces := wanted
let backtrace_status () = !wants_backtraces
let get_backtrace () = ""
let print_backtrace (_ : out_channel) = ()
