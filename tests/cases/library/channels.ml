(* Standard input, files, In_channel, Out_channel, and the file functions of Sys. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let int = string_of_int
let bool = string_of_bool
let option to_text = function None -> "None" | Some x -> "Some " ^ to_text x
let list to_text items = "[" ^ String.concat "; " (List.map to_text items) ^ "]"
let text s = "\"" ^ String.escaped s ^ "\""
let unit () = "()"

let () =
  show "read_int" int read_int;
  show "read_float" string_of_float read_float;
  show "read_line keeps CR" text read_line;
  show "read_int refuses a blank" int read_int;
  show "read_int_opt" (option int) read_int_opt;
  show "read_float_opt" (option string_of_float) read_float_opt;
  show "input_char" Char.escaped (fun () -> input_char stdin);
  for _ = 1 to 3 do show "read_line" text read_line done;
  print_bytes (Bytes.of_string "print ");
  print_float 1e3;
  output_substring stdout "a substring" 1 4;
  output_byte stdout 289;
  print_newline ()

let directory = Filename.temp_dir "mincc" ".test"
let () = Sys.chdir directory
let whole path = In_channel.with_open_bin path In_channel.input_all

let () =
  let out = open_out "data" in
  output_string out "first\r\n\nthird\n";
  output_binary_int out (-2);
  output out (Bytes.of_string "..tail..") 2 4;
  show "before flush" text (fun () -> whole "data");
  show "pos_out" int (fun () -> pos_out out);
  seek_out out 0;
  output_char out 'F';
  flush out;
  show "out_channel_length" int (fun () -> out_channel_length out);
  show "bad range" unit (fun () -> output_substring out "abc" 2 2);
  close_out out;
  close_out out;
  show "closed" unit (fun () -> output_string out "more");
  let source = open_in "data" in
  show "lines" (list text) (fun () -> List.init 3 (fun _ -> input_line source));
  show "binary" (list int) (fun () -> let n = input_binary_int source in [ n; pos_in source; in_channel_length source ]);
  show "too much" text (fun () -> really_input_string source 5);
  seek_in source 1;
  show "input" text (fun () -> let b = Bytes.make 6 '.' in really_input source b 0 1; ignore (input source b 2 3); Bytes.to_string b);
  show "input_byte" int (fun () -> input_byte source);
  show "add_channel" text (fun () -> let b = Buffer.create 1 in (try Buffer.add_channel b source 99 with End_of_file -> ()); Buffer.contents b);
  show "at the end" (list bool) (fun () -> In_channel.[ input_char source = None; input_line source = None; really_input_string source 1 = None ]);
  close_in source;
  show "closed" text (fun () -> input_line source)

let () =
  Out_channel.with_open_text "long" (fun out ->
    for i = 1 to 20_000 do Printf.fprintf out "%d\n" i done;
    Out_channel.output_string out (String.make 200_000 'x'));
  Out_channel.with_open_gen [ Open_append; Open_wronly ] 0 "long" (fun out -> output_string out "\nappended");
  show "input_all" int (fun () -> String.length (whole "long"));
  show "input_lines" int (fun () -> List.length (In_channel.with_open_text "long" In_channel.input_lines));
  show "fold_lines" int (fun () -> In_channel.with_open_text "long" (In_channel.fold_lines (fun n line -> max n (String.length line)) 0));
  show "seek" (option text) (fun () -> In_channel.(with_open_bin "long" (fun c -> seek c (Int64.sub (length c) 3L); input_line c)));
  show "Scanning.open_in" int (fun () ->
    let source = Scanf.Scanning.open_in "long" in
    let sum = Seq.fold_left ( + ) 0 (Seq.of_dispenser (fun () -> Scanf.bscanf_opt source " %d" Fun.id)) in
    Scanf.Scanning.close_in source;
    sum);
  show "Digest.file" Digest.to_hex (fun () -> Digest.file "long");
  show "missing" text (fun () -> whole "missing");
  show "exclusive" unit (fun () -> close_out (open_out_gen [ Open_creat; Open_excl; Open_wronly ] 0o600 "long"));
  show "a directory" text (fun () -> whole ".");
  Sys.mkdir "inner" 0o700;
  Sys.rename "long" "renamed";
  show "readdir" (list text) (fun () -> List.sort compare (Array.to_list (Sys.readdir ".")));
  show "kinds" (list bool) (fun () -> Sys.[ file_exists "long"; file_exists "inner"; is_directory "inner"; is_regular_file "data" ]);
  show "remove" unit (fun () -> List.iter Sys.remove [ "data"; "renamed"; "long" ]);
  Sys.rmdir "inner";
  Sys.rmdir (Sys.getcwd ());
  show "gone" bool (fun () -> Sys.file_exists directory)
