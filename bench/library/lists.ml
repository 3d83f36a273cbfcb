open Measure

let () =
  case "List.init" count (fun n -> List.init n succ);
  case "List.length" int_list List.length;
  case "List.rev" int_list List.rev;
  case "List.append" int_list (fun l -> l @ l);
  case "List.concat_map" int_list (List.concat_map (fun n -> [ n; n + 1 ]));
  case "List.map" int_list (List.map (fun n -> n + 1));
  case "List.map2" int_list (fun l -> List.map2 ( + ) l l);
  case "List.filter" int_list (List.filter (fun n -> n land 1 = 0));
  case "List.filter_map" int_list (List.filter_map (fun n -> if n land 1 = 0 then Some (n / 2) else None));
  case "List.partition" int_list (List.partition (fun n -> n land 1 = 0));
  case "List.fold_left" int_list (List.fold_left ( + ) 0);
  case "List.fold_right" int_list (fun l -> List.fold_right ( - ) l 0);
  case "List.mem" word_list (List.mem "w12345x");
  case "List.assoc_opt" (fun n -> List.combine (int_list n) (word_list n)) (List.assoc_opt (-1));
  case "List.split" (fun n -> List.combine (int_list n) (int_list n)) List.split;
  case "List.sort" int_list (List.sort compare);
  case "List.sort strings" word_list (List.sort String.compare);
  case "List.sort_uniq" int_list (List.sort_uniq compare);
  case "Seq.fold_left" int_list (fun l -> Seq.fold_left ( + ) 0 (List.to_seq l));
  case "Seq.map, filter" count (fun n -> Seq.init n succ |> Seq.map (( * ) 3) |> Seq.filter (fun n -> n land 1 = 0) |> List.of_seq);
  case "Seq.flat_map" count (fun n -> Seq.length (Seq.flat_map (fun i -> Seq.take 2 (Seq.ints i)) (Seq.init n succ)))
