(* Digs a random maze by depth-first search, and finds the way through by breadth-first search.
   The seed gives the same maze as it does in OCaml 5. *)

let height = 15
let width = 61
let grid = Array.make_matrix height width '#'
let at (row, column) = grid.(row).(column)
let mark c (row, column) = grid.(row).(column) <- c
let is_inside (row, column) = row > 0 && row < height && column > 0 && column < width
let move (row, column) (down, right) = (row + down, column + right)
let directions = [| (0, 1); (1, 0); (0, -1); (-1, 0) |]

(* Rooms have odd coordinates, with a wall between each two. *)
let rec dig room =
  mark ' ' room;
  let order = Array.copy directions in
  Array.shuffle ~rand:Random.int order;
  order
  |> Array.iter (fun direction ->
         let wall = move room direction in
         let next = move wall direction in
         if is_inside next && at next = '#' then begin
           mark ' ' wall;
           dig next
         end)

let shortest_path start goal =
  let seen = Hashtbl.create 256 and pending = Queue.create () in
  let visit path place =
    if at place <> '#' && not (Hashtbl.mem seen place) then begin
      Hashtbl.add seen place ();
      Queue.add (place, place :: path) pending
    end
  in
  let rec search () =
    match Queue.take pending with
    | place, path when place = goal -> path
    | place, path ->
      Array.iter (fun direction -> visit path (move place direction)) directions;
      search ()
  in
  visit [] start;
  search ()

let () =
  Random.init 2;
  dig (1, 1);
  let path = shortest_path (1, 1) (height - 2, width - 2) in
  List.iter (mark '.') path;
  Array.iter (fun row -> print_endline (String.of_seq (Array.to_seq row))) grid;
  Printf.printf "%d steps\n" (List.length path - 1)
