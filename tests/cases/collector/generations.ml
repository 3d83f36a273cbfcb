(* Old arrays of each layout that keep getting young elements, by stores, fills and copies, while most of what
   was promoted dies, so that major collections move the rest. *)
type entry = { key : string; weight : float; parts : int list }

let entry n = { key = string_of_int n; weight = float n; parts = [ n; n + 1 ] }
let worth e = String.length e.key + truncate e.weight + List.fold_left ( + ) 0 e.parts

let () =
  let size = 34_000 in
  let flat = Array.make size (entry 0) and boxes = Array.make size None and closures = Array.make 100 succ in
  let total = ref 0 in
  for round = 1 to 8 do
    for i = 0 to size - 1 do
      if (i + round) mod 3 = 0 then flat.(i * 7 mod size) <- entry (i + round);
      if (i + round) mod 5 = 0 then boxes.(i) <- Some (ref (Bytes.make (i mod 20) 'x'))
    done;
    Array.blit (Array.init 50 entry) 0 flat (round * 100) 50;
    Array.blit flat 0 flat 3 1000;
    Array.fill boxes (round * 1000) 500 (Some (ref (Bytes.create round)));
    let garbage = Array.make (50_000 + round) [ round ] in
    closures.(round) <- (let list = garbage.(round) in fun n -> n + List.hd list);
    if round mod 4 = 0 then Gc.full_major ();
    Array.iter (fun e -> total := (!total * 3 + worth e) land 0xfffffff) flat;
    Array.iter (function Some r -> total := !total + Bytes.length !r | None -> ()) boxes;
    Printf.printf "%d\n" (Array.fold_left (fun n f -> f n) !total closures)
  done
