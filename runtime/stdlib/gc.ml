(* C code cannot collect. It marks the nursery as full, so that the next allocation does. *)

external request : int -> unit = "mincc_request_collection" [@@internal]
external opaque : 'a -> 'a = "%opaque" [@@internal]
let[@inline never] collect depth = request depth; ignore (opaque (create_string (opaque 1))) [@@internal]

let minor () = collect 0
let major () = collect 1
let full_major = major
let compact = major
let major_slice (_ : int) = minor (); 0

external minor_words : unit -> float = "mincc_allocated_words"
let allocated_bytes () = 8. *. minor_words ()

(* The settings of OCaml's collector. Programs may change them, and mincc's collector pays no heed. *)

type control = {
  minor_heap_size : int;
  major_heap_increment : int;
  space_overhead : int;
  verbose : int;
  max_overhead : int;
  stack_limit : int;
  allocation_policy : int;
  window_size : int;
  custom_major_ratio : int;
  custom_minor_ratio : int;
  custom_minor_max_size : int;
}

let settings =
  ref { minor_heap_size = 262144; major_heap_increment = 0; space_overhead = 120; verbose = 0; max_overhead = 0;
        stack_limit = 134217728; allocation_policy = 0; window_size = 0; custom_major_ratio = 44;
        custom_minor_ratio = 100; custom_minor_max_size = 70000 }
[@@internal]

let get () = !settings
let set wanted = settings := wanted
