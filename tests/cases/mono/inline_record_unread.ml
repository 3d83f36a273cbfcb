(* An inline record whose variant is never taken apart. *)
type t = Plain of bool | Named of { low : int; high : float }

let () = print_int (List.length [ Sys.opaque_identity (Named { low = 1; high = 2.5 }) ])
