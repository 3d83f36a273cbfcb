type t = bool

external not : bool -> bool = "%not"
external ( && ) : bool -> bool -> bool = "%and_also"
external ( || ) : bool -> bool -> bool = "%or_else"
external equal : bool -> bool -> bool = "%equal"
external compare : bool -> bool -> int = "%compare"
external to_int : bool -> int = "%identity"
let to_float b = if b then 1. else 0.
let to_string = string_of_bool
let seeded_hash seed (b : bool) = hash_value 10 100 seed b
let hash b = seeded_hash 0 b
