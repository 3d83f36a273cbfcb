(* Dynamic programming on strings: edit distance, alignment with affine gaps, and the longest common
   subsequence with its trace. *)
type step = Keep of char | Drop | Insert
type scores = { matched : int; gap_above : int; gap_left : int }

let state = ref 31337

let random bound =
  state := !state * 16807 mod 2147483647;
  !state mod bound

let base () = "ACGT".[random 4]

let mutate strand =
  let copy = Buffer.create (String.length strand) in
  String.iter
    (fun c ->
      match random 20 with
      | 0 -> ()
      | 1 -> Buffer.add_char copy (base ())
      | 2 ->
          Buffer.add_char copy c;
          Buffer.add_char copy (base ())
      | _ -> Buffer.add_char copy c)
    strand;
  Buffer.contents copy

let edit_distance a b =
  let previous = ref (Array.init (String.length b + 1) (fun j -> j)) in
  String.iteri
    (fun i x ->
      let row = Array.make (String.length b + 1) (i + 1) in
      for j = 1 to String.length b do
        let replace = !previous.(j - 1) + if x = b.[j - 1] then 0 else 1 in
        row.(j) <- min replace (1 + min row.(j - 1) !previous.(j))
      done;
      previous := row)
    a;
  !previous.(String.length b)

let best { matched; gap_above; gap_left } = max matched (max gap_above gap_left)

let local_alignment a b =
  let start = { matched = 0; gap_above = 0; gap_left = 0 } in
  let rows = Array.make_matrix 2 (String.length b + 1) start and highest = ref 0 in
  for i = 1 to String.length a do
    let row = rows.(i land 1) and above = rows.((i - 1) land 1) in
    for j = 1 to String.length b do
      let reward = if a.[i - 1] = b.[j - 1] then 2 else -3 in
      row.(j) <-
        { matched = max 0 (best above.(j - 1) + reward);
          gap_above = max (above.(j).matched - 5) (above.(j).gap_above - 1);
          gap_left = max (row.(j - 1).matched - 5) (row.(j - 1).gap_left - 1) };
      highest := max !highest row.(j).matched
    done
  done;
  !highest

let difference a b =
  let n = String.length a and m = String.length b in
  let common = Array.make_matrix (n + 1) (m + 1) 0 in
  for i = 1 to n do
    for j = 1 to m do
      common.(i).(j) <-
        (if a.[i - 1] = b.[j - 1] then common.(i - 1).(j - 1) + 1
         else if common.(i - 1).(j) >= common.(i).(j - 1) then common.(i - 1).(j)
         else common.(i).(j - 1))
    done
  done;
  let rec trace i j steps =
    if i = 0 && j = 0 then steps
    else if i > 0 && j > 0 && a.[i - 1] = b.[j - 1] then trace (i - 1) (j - 1) (Keep a.[i - 1] :: steps)
    else if j = 0 || (i > 0 && common.(i - 1).(j) >= common.(i).(j - 1)) then trace (i - 1) j (Drop :: steps)
    else trace i (j - 1) (Insert :: steps)
  in
  trace n m []

let () =
  let distance = ref 0 and score = ref 0 and kept = ref 0 in
  for _ = 1 to read_int () do
    let a = String.init (300 + random 300) (fun _ -> base ()) in
    let b = mutate a in
    distance := !distance + edit_distance a b;
    score := !score + local_alignment a b;
    List.iter (function Keep c -> kept := !kept + Char.code c | Drop | Insert -> ()) (difference a b)
  done;
  Printf.printf "%d %d %d\n" !distance !score !kept
