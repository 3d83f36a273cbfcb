(* Pipelines of sequences keep the order of their effects, and can be run twice. *)
let rec range a b () = if a > b then Seq.Nil else Seq.Cons (a, range (a + 1) b)
let noisy tag x = Printf.printf "%s%d " tag x; x

let () =
  let pairs =
    range 1 4
    |> Seq.map (noisy "a")
    |> Seq.flat_map (fun i -> range i 4 |> Seq.map (fun j -> (noisy "b" i, float j)))
    |> Seq.filter (fun (i, x) -> noisy "c" i + truncate x <> 5)
  in
  for _ = 1 to 2 do
    Seq.iter (fun (i, x) -> Printf.printf "(%d %.1f)\n" i x) pairs
  done;
  let words = Seq.unfold (fun s -> if String.length s > 3000 then None else Some (s, s ^ "x")) "" in
  Printf.printf "%d\n" (Seq.fold_left (fun n s -> n + String.length s) 0 (Seq.append words words))
