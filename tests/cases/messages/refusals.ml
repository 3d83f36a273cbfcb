type 'a nested = Flat | Nest of 'a * ('a * 'a) nested
let rec depth : 'a. 'a nested -> int = function Flat -> 0 | Nest (_, rest) -> 1 + depth rest
let guarded f = try f () with Stack_overflow -> 0
let cast = Obj.magic 1
