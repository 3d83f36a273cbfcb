let sum = List.fold_left ( + ) 0 [1, 2, 3]
let mixed = [1; 2.5]
let appended = [1; 2] :: 3
let prefixed = 1 @ [2]
let first = "abc".(0)
let nth = [1; 2].(0)
let found = List.assoc_opt 1 [(1, 2)] + 1
let names (pairs : (int * string) list) = List.map (fun (a, b) -> a ^ b) pairs
