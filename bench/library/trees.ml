open Measure
module Ints = Map.Make (Int)
module Words = Map.Make (String)
module Numbers = Set.Make (Int)

let map_of keys = List.fold_left (fun map key -> Ints.add key key map) Ints.empty keys
let words_of keys = List.fold_left (fun map key -> Words.add key 1 map) Words.empty keys
let set_of keys = List.fold_left (fun set key -> Numbers.add key set) Numbers.empty keys
let with_keys make build size = let keys = make size in (keys, build keys)
let one build size = build (int_list size)
let two build size = (one build size, one build size)

let () =
  case "Map.add" int_list map_of;
  case "Map.add strings" word_list words_of;
  case "Map.find" (with_keys int_list map_of) (fun (keys, map) -> List.fold_left (fun sum key -> sum + Ints.find key map) 0 keys);
  case "Map.find strings" (with_keys word_list words_of) (fun (keys, map) -> List.fold_left (fun sum key -> sum + Words.find key map) 0 keys);
  case "Map.update" (with_keys int_list map_of) (fun (keys, map) -> List.fold_left (fun map key -> Ints.update key (Option.map succ) map) map keys);
  case "Map.remove" (with_keys int_list map_of) (fun (keys, map) -> List.fold_left (fun map key -> Ints.remove key map) map keys);
  case "Map.fold" (one map_of) (fun map -> Ints.fold (fun key n sum -> key + n + sum) map 0);
  case "Map.map" (one map_of) (Ints.map succ);
  case "Map.filter" (one map_of) (Ints.filter (fun key _ -> key land 1 = 0));
  case "Map.union" (two map_of) (fun (a, b) -> Ints.union (fun _ m n -> Some (m + n)) a b);
  case "Map.merge" (two map_of) (fun (a, b) -> Ints.merge (fun _ m _ -> m) a b);
  case "Map.bindings" (one map_of) Ints.bindings;
  case "Set.add" int_list set_of;
  case "Set.of_list" int_list Numbers.of_list;
  case "Set.mem" (with_keys int_list set_of) (fun (keys, set) -> List.for_all (fun key -> Numbers.mem key set) keys);
  case "Set.union" (two set_of) (fun (a, b) -> Numbers.union a b);
  case "Set.inter" (two set_of) (fun (a, b) -> Numbers.inter a b);
  case "Set.diff" (two set_of) (fun (a, b) -> Numbers.diff a b);
  case "Set.equal" (with_keys int_list (fun keys -> (set_of keys, Numbers.of_list keys))) (fun (_, (a, b)) -> Numbers.equal a b);
  case "Set.min_elt, remove" (one set_of) (fun set ->
    let rec drain sum set = match Numbers.min_elt_opt set with None -> sum | Some n -> drain (sum + n) (Numbers.remove n set) in
    drain 0 set)
