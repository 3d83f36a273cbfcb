type light = Red | Amber | Green
let missing = function Red -> 0 | Green -> 1
let nested = function [] -> 0 | [Some _] -> 1 | _ :: _ :: _ -> 2
let guarded = function n when n > 0 -> 1 | 0 -> 0
let unused = function _ -> 0 | Red -> 1
let partial (Some x) = x
let cells = Array.make 1 0
let compared () = cells.(0) = 1; print_int cells.(0)
let misindented c =
  if c then
    print_string "a";
    print_string "b"
let () = misindented false
