open Measure

let sorted sort order a = let copy = Array.copy a in sort order copy; copy

let () =
  case "Array.make" count (fun n -> Array.make n 0);
  case "Array.make_matrix" count (fun n -> Array.make_matrix (n / 10) 10 0.);
  case "Array.init" count (fun n -> Array.init n succ);
  case "Array.copy" int_array Array.copy;
  case "Array.append" int_array (fun a -> Array.append a a);
  case "Array.fill" int_array (fun a -> Array.fill a 0 (Array.length a) 1);
  case "Array.blit" int_array (fun a -> Array.blit a 1 a 0 (Array.length a - 1));
  case "Array.blit strings" (fun n -> Array.of_list (word_list n)) (fun a -> Array.blit a 1 a 0 (Array.length a - 1));
  case "Array.map" float_array (Array.map (fun x -> 2. *. x));
  case "Array.fold_left" float_array (Array.fold_left ( +. ) 0.);
  case "Array.exists" int_array (Array.exists (fun n -> n < 0));
  case "Array.to_list" int_array Array.to_list;
  case "Array.of_list" int_list Array.of_list;
  case "Array.sort" int_array (sorted Array.sort compare);
  case "Array.sort floats" float_array (sorted Array.sort Float.compare);
  case "Array.stable_sort" int_array (sorted Array.stable_sort compare)
