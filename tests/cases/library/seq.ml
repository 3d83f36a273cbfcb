(* Every function of Seq. The source prints each element when it is forced. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let int = string_of_int
let bool = string_of_bool
let option to_text = function None -> "None" | Some x -> "Some " ^ to_text x
let list to_text items = "[" ^ String.concat "; " (List.map to_text items) ^ "]"
let pair first second (a, b) = "(" ^ first a ^ ", " ^ second b ^ ")"
let unit () = "()"
let seen n = print_int n; print_char ' '; n
let seq to_text items = list to_text (List.of_seq (Seq.take 12 items))
let ints = seq int
let count n = Seq.init n seen
let tens n = Seq.init n (fun i -> seen (10 * (i + 1)))
let odd n = n mod 2 = 1
let if_odd n = if odd n then Some (-n) else None

let () =
  [ 0; 4 ] |> List.iter (fun n ->
    show "is_empty" bool (fun () -> Seq.is_empty (count n));
    show "uncons" (option (pair int ints)) (fun () -> Seq.uncons (count n));
    show "length" int (fun () -> Seq.length (count n));
    show "iter" unit (fun () -> Seq.iter print_int (count n); Seq.iteri (fun i x -> print_int (i + x)) (tens n));
    show "fold_lefti" int (fun () -> Seq.fold_lefti (fun sum i x -> sum + (i * x)) (Seq.fold_left ( + ) 0 (count n)) (tens n));
    show "for_all" (pair bool bool) (fun () -> (Seq.for_all (( > ) 2) (count n), Seq.exists odd (count n)));
    show "find" (list (option int)) (fun () ->
      [ Seq.find odd (count n); Seq.find_index odd (count n); Seq.find_map if_odd (count n); Seq.find_mapi (fun i _ -> if_odd i) (tens n) ]);
    show "cycle" ints (fun () -> Seq.cycle (count n));
    show "map" ints (fun () -> Seq.mapi ( * ) (Seq.map succ (count n)));
    show "filter" ints (fun () -> Seq.append (Seq.filter odd (count n)) (Seq.filter_map if_odd (count n)));
    show "scan" ints (fun () -> Seq.scan ( + ) 100 (count n));
    show "while" (pair ints ints) (fun () -> (Seq.take_while (( > ) 2) (count n), Seq.drop_while (( > ) 2) (count n)));
    show "group" (seq ints) (fun () -> Seq.group (fun a b -> a / 2 = b / 2) (count n));
    show "flat_map" ints (fun () -> Seq.flat_map tens (count n));
    show "concat" ints (fun () -> Seq.concat (Seq.map count (Seq.concat_map Seq.return (count n))));
    show "transpose" (seq ints) (fun () -> Seq.transpose (Seq.map (fun i -> Seq.init (4 - i) (( + ) i)) (Seq.init n Fun.id)));
    show "partition" (pair ints ints) (fun () -> Seq.partition odd (count n));
    show "partition_map" (pair ints ints) (fun () -> Seq.partition_map (fun x -> if odd x then Left x else Right (-x)) (count n)));
  [ (2, 3); (3, 2); (2, 2); (0, 1) ] |> List.iter (fun (m, n) ->
    show "iter2" unit (fun () -> Seq.iter2 (fun a b -> print_int (a + b)) (count m) (tens n));
    show "fold_left2" int (fun () -> Seq.fold_left2 (fun sum a b -> sum + (a * b)) 0 (count m) (tens n));
    show "for_all2" (pair bool bool) (fun () -> (Seq.for_all2 ( < ) (count m) (tens n), Seq.exists2 ( > ) (count m) (tens n)));
    show "compare" (pair bool int) (fun () -> (Seq.equal ( = ) (count m) (count n), Seq.compare compare (count m) (count n)));
    show "zip" (pair ints ints) (fun () -> Seq.unzip (Seq.zip (count m) (tens n)));
    show "map2" ints (fun () -> Seq.map2 ( + ) (count m) (tens n));
    show "interleave" ints (fun () -> Seq.interleave (count m) (tens n));
    show "sorted_merge" ints (fun () -> Seq.sorted_merge compare (count m) (count n));
    show "product" (seq (pair int int)) (fun () -> Seq.product (Seq.init m Fun.id) (Seq.init n Fun.id)));
  [ -1; 0; 2; 9 ] |> List.iter (fun n ->
    show "init" ints (fun () -> count n);
    show "take" ints (fun () -> Seq.take n (count 4));
    show "drop" ints (fun () -> Seq.drop n (count 4)))

let () =
  show "endless" (list ints) (fun () -> [ Seq.ints 5; Seq.repeat 1; Seq.iterate (fun n -> 2 * seen n) 1; Seq.forever (fun () -> Random.int 9) ]);
  show "unfold" ints (fun () -> Seq.cons 0 (Seq.unfold (fun n -> if n > 0 then Some (n mod 10, n / 10) else None) 1234));
  show "map_product" ints (fun () -> Seq.map_product ( + ) (Seq.ints 0) (Seq.iterate (( + ) 100) 100));
  show "memoize" ints (fun () -> let kept = Seq.memoize (count 3) in Seq.append kept kept);
  show "once" ints (fun () -> let single = Seq.once (count 3) in Seq.append single single);
  show "dispenser" ints (fun () -> let next = Seq.to_dispenser (count 4) in ignore (next ()); Seq.of_dispenser next)
