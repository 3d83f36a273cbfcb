(* Modules inside polymorphic functions, whose types mention the function's own. *)
let unique (type a) (order : a -> a -> int) list =
  let module S = Set.Make (struct type t = a let compare = order end) in
  S.elements (S.of_list list)

let first_such (type a) holds (items : a array) =
  let exception Found of a in
  try Array.iter (fun x -> if holds x then raise (Found x)) items; None with Found x -> Some x

let tally (type a) (items : a list) =
  let module Entry = struct type t = { key : a; mutable count : int } end in
  let module Table = Hashtbl.Make (struct type t = a let equal = ( = ) let hash = Hashtbl.hash end) in
  let table = Table.create 8 in
  let count key =
    match Table.find_opt table key with
    | Some (entry : Entry.t) -> entry.count <- entry.count + 1
    | None -> Table.add table key { Entry.key; count = 1 } in
  List.iter count items;
  Table.fold (fun _ { Entry.key; count } rest -> (key, count) :: rest) table [] |> List.sort compare

let () =
  List.iter print_int (unique compare [3; 1; 3]);
  List.iter print_float (unique (Fun.flip compare) [1.5; 2.5; 1.5]);
  Option.iter print_float (first_such (fun x -> x > 1.) [|0.5; 4.5|]);
  Option.iter print_string (first_such (fun s -> s <> "") [|""; "s"|]);
  List.iter (fun (key, count) -> Printf.printf " %s:%d" key count) (tally ["b"; "a"; "b"]);
  List.iter (fun ((x, _), count) -> Printf.printf " %g:%d" x count) (tally [(1.5, 'a'); (1.5, 'a')])
