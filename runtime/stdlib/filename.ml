let current_dir_name = "."
let parent_dir_name = ".."
let dir_sep = "/"
let null = "/dev/null"

let concat directory name =
  if directory = "" || String.ends_with ~suffix:"/" directory then directory ^ name else directory ^ "/" ^ name

let is_relative path = not (String.starts_with ~prefix:"/" path)
let is_implicit path = not (List.exists (fun prefix -> String.starts_with ~prefix path) [ "/"; "./"; "../" ])
let check_suffix path suffix = String.ends_with ~suffix path

let without_last count path = String.sub path 0 (String.length path - count) [@@internal]
let chop_suffix_opt ~suffix path = if check_suffix path suffix then Some (without_last (String.length suffix) path) else None

let chop_suffix path suffix =
  match chop_suffix_opt ~suffix path with Some stem -> stem | None -> invalid_arg "Filename.chop_suffix"

(* The start of the run of characters before [stop] for which [holds]. *)
let rec run_start holds path stop = if stop > 0 && holds path.[stop - 1] then run_start holds path (stop - 1) else stop
[@@internal]

let skip_slashes path stop = run_start (fun c -> c = '/') path stop [@@internal]
let skip_name path stop = run_start (fun c -> c <> '/') path stop [@@internal]

let basename path =
  let stop = skip_slashes path (String.length path) in
  let start = skip_name path stop in
  if path = "" then "." else if stop = 0 then "/" else String.sub path start (stop - start)

let dirname path =
  let stop = skip_slashes path (skip_name path (skip_slashes path (String.length path))) in
  if stop > 0 then String.sub path 0 stop else if is_relative path then "." else "/"

(* The dots that start a name begin no extension. *)
let extension path =
  let dot = run_start (fun c -> c <> '.' && c <> '/') path (String.length path) - 1 in
  let stem_end = run_start (fun c -> c = '.') path (dot + 1) in
  if stem_end <= dot && stem_end > 0 && path.[stem_end - 1] <> '/' then String.sub path dot (String.length path - dot) else ""

let remove_extension path = without_last (String.length (extension path)) path
let chop_extension path = if extension path = "" then invalid_arg "Filename.chop_extension" else remove_extension path
let quote word = "'" ^ String.concat "'\\''" (String.split_on_char '\'' word) ^ "'"

let quote_command command ?stdin ?stdout ?stderr arguments =
  let redirect operator = function Some path -> operator ^ quote path | None -> "" in
  String.concat " " (List.map quote (command :: arguments))
  ^ redirect " <" stdin ^ redirect " >" stdout
  ^ if stderr <> None && stderr = stdout then " 2>&1" else redirect " 2>" stderr

(* Temporary files *)

let temp_dir_name = ref (Option.value (Sys.getenv_opt "TMPDIR") ~default:"/tmp") [@@internal]
let get_temp_dir_name () = !temp_dir_name
let set_temp_dir_name name = temp_dir_name := name

let create_fresh create directory prefix suffix =
  let rec attempt tries_left =
    let path = concat directory (Printf.sprintf "%s%06x%s" prefix (Random.State.system_seed () land 0xFFFFFF) suffix) in
    match create path with created -> (path, created) | exception Sys_error _ when tries_left > 0 -> attempt (tries_left - 1)
  in
  attempt 20
[@@internal]

let open_temp_file ?(mode = [ Open_text ]) ?(perms = 0o600) ?(temp_dir = !temp_dir_name) prefix suffix =
  create_fresh (open_out_gen (Open_wronly :: Open_creat :: Open_excl :: mode) perms) temp_dir prefix suffix

let temp_file ?temp_dir prefix suffix =
  let path, channel = open_temp_file ?temp_dir prefix suffix in
  close_out channel;
  path

let temp_dir ?(temp_dir = !temp_dir_name) ?(perms = 0o700) prefix suffix =
  fst (create_fresh (fun path -> Sys.mkdir path perms) temp_dir prefix suffix)
