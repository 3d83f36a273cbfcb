open Measure

let each work items = Array.iter (fun x -> ignore (Sys.opaque_identity (work x))) items
let texts to_text make size = Array.map to_text (make size)

let () =
  case "string_of_int" int_array (each string_of_int);
  case "string_of_float" float_array (each string_of_float);
  case "int_of_string" (texts string_of_int int_array) (each int_of_string);
  case "float_of_string" (texts string_of_float float_array) (each float_of_string);
  case "Random.int" int_array (each (fun n -> Random.int (n + 1)));
  case "Random.float" float_array (each Random.float);
  case "Float.min, round" float_array (Array.fold_left (fun least x -> Float.min least (Float.round x)) infinity);
  case "Int32.mul, logxor" int_array (Array.fold_left (fun h n -> Int32.(mul (logxor h (of_int n)) 16777619l)) 1l);
  case "Int64.mul, logxor" int_array (Array.fold_left (fun h n -> Int64.(mul (logxor h (of_int n)) 1099511628211L)) 1L);
  case "sprintf %d" int_array (each (fun n -> Printf.sprintf "%d and %d" n n));
  case "sprintf %05d %x" int_array (each (fun n -> Printf.sprintf "%05d %x" (n land 255) n));
  case "sprintf %.3f" float_array (each (Printf.sprintf "%.3f"));
  case "sprintf %e" float_array (each (Printf.sprintf "%e"));
  case "sprintf %-12s" (texts string_of_int int_array) (each (fun s -> Printf.sprintf "%-12s|%s" s s));
  case "sscanf %d" (texts (fun n -> Printf.sprintf "%d %d" n n) int_array) (each (fun s -> Scanf.sscanf s "%d %d" ( + )));
  case "sscanf %s %f" (texts (Printf.sprintf "word %.3f") float_array) (each (fun s -> Scanf.sscanf s "%s %f" (fun word x -> (word, x))))
