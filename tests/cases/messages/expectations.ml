let annotated : int list -> string = fun list -> List.length list
let branches x = match x with [] -> 0 | [_] -> "one" | _ -> 2
let no_else c = if c then 1
let callback = List.iter (fun x -> x + 1) [1; 2]
let nested : (int * string) option = Some (1, 2)
let condition = if 1 then 2 else 3
let infinite x = x x
let identity = Fun.id Fun.id
let weak = (identity 1, identity "a")
let stray = function
  | Some n -> match n with
    | 0 -> 1
    | _ -> 2
  | None -> 0
