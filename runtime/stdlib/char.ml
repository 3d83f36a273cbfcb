type t = char

external code : char -> int = "%identity"
external unsafe_chr : int -> char = "%identity"
let chr n = if unsigned_less n 256 then unsafe_chr n else invalid_arg "Char.chr"

external put_escaped : char -> char -> unit = "mincc_put_escaped" [@@internal]
let escaped c = put_escaped c '\''; take_text ()

let lowercase_ascii c = if unsigned_less (code c - code 'A') 26 then unsafe_chr (code c + 32) else c
let uppercase_ascii c = if unsigned_less (code c - code 'a') 26 then unsafe_chr (code c - 32) else c

let compare a b = code a - code b
external equal : char -> char -> bool = "%equal"
let seeded_hash seed (c : char) = hash_value 10 100 seed c
let hash c = seeded_hash 0 c
