(* Conway's game of life on an endless plane, as a set of the living cells. The comparison of two cells
   is generated for their type. *)

module Cells = Set.Make (struct
  type t = int * int
  let compare = compare
end)

let neighbours (x, y) =
  Cells.of_list [ (x - 1, y - 1); (x, y - 1); (x + 1, y - 1); (x - 1, y); (x + 1, y); (x - 1, y + 1); (x, y + 1); (x + 1, y + 1) ]

let next_generation alive =
  let will_live cell =
    match Cells.cardinal (Cells.inter (neighbours cell) alive) with 3 -> true | 2 -> Cells.mem cell alive | _ -> false
  in
  Cells.fold (fun cell near -> Cells.union (neighbours cell) near) alive Cells.empty |> Cells.filter will_live

let rec history count alive = if count = 0 then [] else alive :: history (count - 1) (next_generation alive)
let glider = Cells.of_list [ (1, 0); (2, 1); (0, 2); (1, 2); (2, 2) ]

let () =
  let generations = history 9 glider in
  for y = 0 to 5 do
    let row alive = String.init 6 (fun x -> if Cells.mem (x, y) alive then 'O' else '.') in
    print_endline (String.concat "  " (List.map row generations))
  done
