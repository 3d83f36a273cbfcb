external argument_count : unit -> int = "mincc_argument_count" [@@internal]
external put_argument : int -> unit = "mincc_put_argument" [@@internal]
let argument i = put_argument i; take_text () [@@internal]
let argv = Array.init (argument_count ()) argument
let executable_name = if argument_count () > 0 then argument 0 else ""

external put_variable : string -> bool = "mincc_put_environment_variable" [@@internal]
let getenv_opt name = if put_variable name then Some (take_text ()) else None
let getenv name = match getenv_opt name with Some value -> value | None -> raise Not_found

external time : unit -> float = "mincc_processor_time"
external run_command : string -> int = "mincc_run_command" [@@internal]
let command line = checked (run_command line)
external opaque_identity : 'a -> 'a = "%opaque"

(* Files and directories *)

external file_kind : string -> int = "mincc_file_kind" [@@internal]
external remove_file : string -> int = "mincc_remove_file" [@@internal]
external rename_file : string -> string -> int = "mincc_rename_file" [@@internal]
external change_directory : string -> int = "mincc_change_directory" [@@internal]
external make_directory : string -> int -> int = "mincc_make_directory" [@@internal]
external remove_directory : string -> int = "mincc_remove_directory" [@@internal]
external put_current_directory : unit -> int = "mincc_put_current_directory" [@@internal]
external put_directory_entries : string -> int = "mincc_put_directory_entries" [@@internal]

let file_exists path = file_kind path >= 0 || (drop_text (); false)
let is_regular_file path = checked (file_kind path) = 0
let is_directory path = checked (file_kind path) = 1
let remove path = check (remove_file path)
let rename from target = check (rename_file from target)
let chdir path = check (change_directory path)
let mkdir path permissions = check (make_directory path permissions)
let rmdir path = check (remove_directory path)
let getcwd () = check (put_current_directory ()); take_text ()
let readdir path = check (put_directory_entries path); Array.of_list (List.tl (String.split_on_char '/' (take_text ())))

(* The platform. The version is that of the OCaml whose behaviour the library has. *)

type backend_type = Native | Bytecode | Other of string

exception Break

let backend_type = Other "mincc"
let ocaml_version = "5.3.0"
let interactive = ref false
let os_type = "Unix"
let unix = true
let win32 = false
let cygwin = false
let word_size = 64
let int_size = 63
let big_endian = false
let max_string_length = 0x1FF_FFFF_FFFF_FFF7
let max_array_length = 0x3F_FFFF_FFFF_FFFF
let max_floatarray_length = max_array_length
