(* Eight queens, by backtracking over lists. A placement lists the column of the queen in each row,
   latest row first. *)

let is_safe column placement =
  let rec check distance = function
    | [] -> true
    | other :: earlier -> other <> column && abs (other - column) <> distance && check (distance + 1) earlier
  in
  check 1 placement

let solutions size =
  let columns = List.init size Fun.id in
  let extend placement =
    columns |> List.filter_map (fun column -> if is_safe column placement then Some (column :: placement) else None)
  in
  let rec fill rows = if rows = 0 then [ [] ] else List.concat_map extend (fill (rows - 1)) in
  fill size

let print_board size placement =
  let row queen = List.init size (fun column -> if column = queen then "Q" else ".") in
  List.iter (fun queen -> print_endline (String.concat " " (row queen))) placement

let () =
  let size = 8 in
  let all = solutions size in
  Printf.printf "%d solutions; the first is\n" (List.length all);
  print_board size (List.hd all)
