(* Sudoku by backtracking on the most constrained cell. Puzzles are made by emptying cells of a shuffled
   grid for as long as the solution stays unique. *)
type grid = { cells : int array array; rows : int array; columns : int array; boxes : int array }

let seed = ref 2024

let random bound =
  seed := ((!seed * 1103515245) + 12345) land 0x3fffffff;
  (!seed lsr 8) mod bound

let shuffle items =
  for i = Array.length items - 1 downto 1 do
    let j = random (i + 1) in
    let kept = items.(i) in
    items.(i) <- items.(j);
    items.(j) <- kept
  done;
  items

let box_of row column = (row / 3 * 3) + (column / 3)

let toggle grid row column digit =
  let bit = 1 lsl digit and box = box_of row column in
  grid.rows.(row) <- grid.rows.(row) lxor bit;
  grid.columns.(column) <- grid.columns.(column) lxor bit;
  grid.boxes.(box) <- grid.boxes.(box) lxor bit

let place grid row column digit =
  grid.cells.(row).(column) <- digit;
  toggle grid row column digit

let clear grid row column =
  toggle grid row column grid.cells.(row).(column);
  grid.cells.(row).(column) <- 0

let digits = [ 1; 2; 3; 4; 5; 6; 7; 8; 9 ]

let candidates grid row column =
  let used = grid.rows.(row) lor grid.columns.(column) lor grid.boxes.(box_of row column) in
  List.filter (fun digit -> used land (1 lsl digit) = 0) digits

let most_constrained grid =
  let best = ref None in
  Array.iteri
    (fun row line ->
      Array.iteri
        (fun column digit ->
          if digit = 0 then
            let options = candidates grid row column in
            match !best with
            | Some (_, _, fewest) when List.length fewest <= List.length options -> ()
            | _ -> best := Some (row, column, options))
        line)
    grid.cells;
  !best

let guesses = ref 0

(* Counts solutions, but stops at [limit]. *)
let rec count_solutions grid limit =
  match most_constrained grid with
  | None -> 1
  | Some (row, column, options) ->
      List.fold_left
        (fun found digit ->
          if found >= limit then found
          else begin
            incr guesses;
            place grid row column digit;
            let more = count_solutions grid (limit - found) in
            clear grid row column;
            found + more
          end)
        0 options

let full_grid () =
  let grid =
    { cells = Array.make_matrix 9 9 0; rows = Array.make 9 0; columns = Array.make 9 0; boxes = Array.make 9 0 }
  in
  let names = shuffle (Array.of_list digits) in
  for row = 0 to 8 do
    for column = 0 to 8 do
      place grid row column names.(((row * 3) + (row / 3) + column) mod 9)
    done
  done;
  grid

let make_puzzle () =
  let grid = full_grid () in
  shuffle (Array.init 81 (fun i -> (i / 9, i mod 9)))
  |> Array.iter (fun (row, column) ->
         let digit = grid.cells.(row).(column) in
         clear grid row column;
         if count_solutions grid 2 > 1 then place grid row column digit);
  grid

let clues grid = Array.fold_left (Array.fold_left (fun n digit -> if digit > 0 then n + 1 else n)) 0 grid.cells

let () =
  let total = ref 0 in
  for _ = 1 to read_int () do
    total := !total + clues (make_puzzle ())
  done;
  Printf.printf "%d clues, %d guesses\n" !total !guesses
