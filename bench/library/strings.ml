open Measure

let built add items = let buffer = Buffer.create 16 in add buffer items; Buffer.contents buffer

let () =
  case "String.make" count (fun n -> String.make n 'x');
  case "String.init" count (fun n -> String.init n (fun i -> Char.chr (i land 127)));
  case "String.sub" text (fun s -> String.sub s 1 (String.length s - 2));
  case "String.cat" text (fun s -> s ^ s);
  case "String.concat" word_list (String.concat ", ");
  case "String.split_on_char" text (String.split_on_char ' ');
  case "String.index_opt" text (fun s -> String.index_opt s '!');
  case "String.uppercase_ascii" text String.uppercase_ascii;
  case "String.trim" (fun n -> " " ^ text n) String.trim;
  case "String.escaped" text String.escaped;
  case "String.compare" (fun n -> (String.make n 'x', String.make n 'x')) (fun (a, b) -> String.compare a b);
  case "String.equal" (fun n -> (String.make n 'x', String.make n 'x')) (fun (a, b) -> String.equal a b);
  case "String.hash" text String.hash;
  case "String.of_seq" text (fun s -> String.of_seq (String.to_seq s));
  case "Bytes.blit" (fun n -> Bytes.of_string (text n)) (fun b -> Bytes.blit b 1 b 0 (Bytes.length b - 1));
  case "Buffer.add_char" text (built (fun buffer -> String.iter (Buffer.add_char buffer)));
  case "Buffer.add_string" word_list (built (fun buffer -> List.iter (Buffer.add_string buffer)));
  case "Digest.string" text Digest.string
