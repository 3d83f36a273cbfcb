open Measure

let sink = open_out "/dev/null"

(* An open file that holds [contents]. It has no name, so nothing is left behind. *)
let file_of contents =
  let path, out = Filename.open_temp_file "library" ".txt" in
  output_string out contents;
  close_out out;
  let source = open_in path in
  Sys.remove path;
  source

let lines size = (size, file_of (String.concat "\n" (List.map string_of_int (int_list size))))
let read_each read (count, source) = seek_in source 0; for _ = 1 to count do ignore (Sys.opaque_identity (read source)) done

let () =
  case "output_char" text (String.iter (output_char sink));
  case "output_string" word_list (List.iter (output_string sink));
  case "fprintf %d" int_list (List.iter (fun n -> Printf.fprintf sink "%d\n" n));
  case "input_char" lines (read_each input_char);
  case "input_line" lines (read_each input_line);
  case "In_channel.input_all" lines (fun (_, source) -> seek_in source 0; In_channel.input_all source);
  case "bscanf %d" lines (fun (count, source) ->
    let scanner = Scanf.Scanning.from_channel source in
    read_each (fun _ -> Scanf.bscanf scanner " %d" Fun.id) (count, source))
