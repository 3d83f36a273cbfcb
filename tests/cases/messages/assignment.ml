type counter = { name : string; mutable count : int }
let total = ref 0
let cells = Array.make 3 0
let bump () = total = !total + 1
let clear c = if c then cells.(0) = 0
let store () = cells.(0) := 1
let show () = print_int total
let negate = !true
let rename counter = counter.name <- "other"
