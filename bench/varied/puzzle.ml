(* Breadth-first search of two state spaces: a sliding puzzle, with a hash table of strings, and water
   jugs, with a set of lists. *)
module States = Set.Make (struct
  type t = int list

  let compare = compare
end)

let slides width board =
  let hole = String.index board '.' in
  let swap other =
    let next = Bytes.of_string board in
    Bytes.set next hole board.[other];
    Bytes.set next other '.';
    Bytes.to_string next
  in
  [ (hole >= width, hole - width); (hole + width < String.length board, hole + width);
    (hole mod width > 0, hole - 1); (hole mod width < width - 1, hole + 1) ]
  |> List.filter fst
  |> List.map (fun (_, other) -> swap other)

let explore neighbours start =
  let distances = Hashtbl.create 1024 and frontier = Queue.create () in
  let reach distance state =
    if not (Hashtbl.mem distances state) then begin
      Hashtbl.add distances state distance;
      Queue.add (state, distance) frontier
    end
  in
  reach 0 start;
  while not (Queue.is_empty frontier) do
    let state, distance = Queue.pop frontier in
    List.iter (reach (distance + 1)) (neighbours state)
  done;
  (Hashtbl.length distances, Hashtbl.fold (fun _ -> max) distances 0)

let pourings capacities levels =
  let jugs = List.mapi (fun i (capacity, level) -> (i, capacity, level)) (List.combine capacities levels) in
  let pour (source, _, available) (target, capacity, level) =
    let amount = min available (capacity - level) in
    if source = target || amount = 0 then None
    else Some (List.mapi (fun i l -> if i = source then l - amount else if i = target then l + amount else l) levels)
  in
  List.concat_map (fun source -> List.filter_map (pour source) jugs) jugs

let explore_jugs capacities =
  let rec widen seen frontier depth =
    let add next state = if States.mem state seen then next else States.add state next in
    let next = States.fold (fun state next -> List.fold_left add next (pourings capacities state)) frontier States.empty in
    if States.is_empty next then (States.cardinal seen, depth) else widen (States.union seen next) next (depth + 1)
  in
  let start = States.singleton (List.mapi (fun i capacity -> if i = 0 then capacity else 0) capacities) in
  widen start start 0

let () =
  let size = read_int () in
  let report name (states, depth) = Printf.printf "%s: %d states, the farthest %d moves away\n" name states depth in
  report "2 x 4" (explore (slides 4) "abcdefg.");
  if size > 10 then report "3 x 3" (explore (slides 3) "abcdefgh.");
  report "jugs" (explore_jugs [ 4 * size; (2 * size) + 1; size + 4; size - 1; 7 ])
