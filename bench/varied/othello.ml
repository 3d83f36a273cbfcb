(* Othello played against itself by alpha-beta search, on boards that are copied at each move. *)
type player = Black | White
type square = Vacant | Disc of player

let opponent = function Black -> White | White -> Black
let directions = [ (-1, -1); (-1, 0); (-1, 1); (0, -1); (0, 1); (1, -1); (1, 0); (1, 1) ]
let squares = List.init 64 (fun i -> (i / 8, i mod 8))
let on_board (row, column) = row >= 0 && row < 8 && column >= 0 && column < 8
let get board (row, column) = board.((row * 8) + column)

let flipped board player (row, column) (down, right) =
  let rec walk ((row, column) as place) passed =
    if not (on_board place) then []
    else
      match get board place with
      | Vacant -> []
      | Disc owner when owner = player -> passed
      | Disc _ -> walk (row + down, column + right) (place :: passed)
  in
  walk (row + down, column + right) []

let moves board player =
  List.filter_map
    (fun place ->
      if get board place <> Vacant then None
      else
        match List.concat_map (flipped board player place) directions with
        | [] -> None
        | flips -> Some (place :: flips))
    squares

let play board player changed =
  let board = Array.copy board in
  List.iter (fun (row, column) -> board.((row * 8) + column) <- Disc player) changed;
  board

let weight (row, column) =
  match (min row (7 - row), min column (7 - column)) with
  | 0, 0 -> 50
  | 1, 1 -> -20
  | 0, 1 | 1, 0 -> -8
  | 0, _ | _, 0 -> 6
  | _ -> 1

let total worth board player =
  List.fold_left
    (fun sum place ->
      match get board place with
      | Vacant -> sum
      | Disc owner -> if owner = player then sum + worth place else sum - worth place)
    0 squares

let positions = ref 0

let rec search board player depth alpha beta =
  incr positions;
  if depth = 0 then (total weight board player, None)
  else
    let reply board alpha = -fst (search board (opponent player) (depth - 1) (-beta) (-alpha)) in
    let rec best alpha choice = function
      | move :: rest when alpha < beta ->
          let score = reply (play board player move) alpha in
          if score > alpha then best score (Some move) rest else best alpha choice rest
      | _ -> (alpha, choice)
    in
    match moves board player with [] -> (reply board alpha, None) | all -> best alpha None all

let rec game board player depth passes =
  if passes = 2 then board
  else
    match search board player depth (-10000) 10000 with
    | _, None -> game board (opponent player) depth (passes + 1)
    | _, Some move -> game (play board player move) (opponent player) depth 0

let () =
  let start = play (play (Array.make 64 Vacant) White [ (3, 3); (4, 4) ]) Black [ (3, 4); (4, 3) ] in
  for depth = 1 to read_int () do
    let final = game start Black depth 0 in
    Printf.printf "depth %d: black leads by %d after %d positions\n" depth (total (fun _ -> 1) final Black) !positions
  done
