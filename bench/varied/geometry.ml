(* Points in the plane: convex hulls peeled like an onion, and nearest neighbours in a k-d tree. *)
type point = { x : float; y : float }
type axis = Horizontal | Vertical
type tree = Tip | Split of { axis : axis; pivot : point; below : tree; above : tree }

let state = ref 2718

let uniform () =
  state := !state * 69621 mod 2147483647;
  float_of_int !state /. 2147483647.

let random_point _ =
  let x = uniform () in
  { x; y = (uniform () +. x) /. 2. }

let minus a b = { x = a.x -. b.x; y = a.y -. b.y }
let cross a b = (a.x *. b.y) -. (a.y *. b.x)

let squared_distance a b =
  let d = minus a b in
  (d.x *. d.x) +. (d.y *. d.y)

let half_hull points =
  let rec push chain p =
    match chain with
    | b :: (a :: _ as rest) when cross (minus b a) (minus p a) <= 0. -> push rest p
    | _ -> p :: chain
  in
  List.tl (List.fold_left push [] points)

(* The points must be sorted. *)
let hull points = half_hull points @ half_hull (List.rev points)

let area = function
  | [] -> 0.
  | first :: rest ->
      let add (sum, previous) p = (sum +. cross (minus previous first) (minus p first), p) in
      abs_float (fst (List.fold_left add (0., first) rest)) /. 2.

let rec remove_sorted unwanted points =
  match (unwanted, points) with
  | u :: others, p :: rest -> if u = p then remove_sorted others rest else p :: remove_sorted unwanted rest
  | _ -> points

let rec peel layers total points =
  if List.compare_length_with points 3 < 0 then (layers, total)
  else
    let outer = hull points in
    peel (layers + 1) (total +. area outer) (remove_sorted (List.sort compare outer) points)

let coordinate axis p = match axis with Horizontal -> p.x | Vertical -> p.y

let rec build axis = function
  | [] -> Tip
  | pivot :: rest ->
      let below, above = List.partition (fun p -> coordinate axis p < coordinate axis pivot) rest in
      let next = if axis = Horizontal then Vertical else Horizontal in
      Split { axis; pivot; below = build next below; above = build next above }

let nearest tree target =
  let rec visit tree ((_, least) as best) =
    match tree with
    | Tip -> best
    | Split { axis; pivot; below; above } ->
        let distance = squared_distance pivot target in
        let best = if distance < least then (Some pivot, distance) else best in
        let offset = coordinate axis target -. coordinate axis pivot in
        let near, far = if offset < 0. then (below, above) else (above, below) in
        let best = visit near best in
        if offset *. offset < snd best then visit far best else best
  in
  fst (visit tree (None, infinity))

let () =
  let n = read_int () in
  let points = List.init n random_point in
  let layers, total = peel 0 0. (List.sort compare points) in
  Printf.printf "%d layers, of total area %.6f\n" layers total;
  let tree = build Horizontal points and sum = ref 0. in
  for i = 1 to 20 * n do
    let target = random_point i in
    Option.iter (fun p -> sum := !sum +. sqrt (squared_distance p target)) (nearest tree target)
  done;
  Printf.printf "distances add up to %.6f\n" !sum
