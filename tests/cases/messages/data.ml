type shape = Circle of float | Rectangle of float * float
type point = { x : int; y : int }
let misspelt = Circel 1.
let too_few = Rectangle 1.
let incomplete = { x = 1 }
let unknown = { x = 1; y = 2; z = 3 }
let twice (a, a) = a
let one_side = function Circle r | Rectangle _ -> r
let rec too_early = too_early + 1
type cycle = cycle list
