(* Every function of String, Bytes and Char, less the encodings. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let int = string_of_int
let bool = string_of_bool
let option to_text = function None -> "None" | Some x -> "Some " ^ to_text x
let list to_text items = "[" ^ String.concat "; " (List.map to_text items) ^ "]"
let pair first second (a, b) = "(" ^ first a ^ ", " ^ second b ^ ")"
let text s = "\"" ^ String.escaped s ^ "\""
let unit () = "()"
let bytes b = text (Bytes.to_string b)
let seen c = print_char c; c
let changed change () = let b = Bytes.of_string "banana" in change b; b

let () =
  [ -1; 0; 3 ] |> List.iter (fun n ->
    show "make" text (fun () -> String.make n 'x');
    show "init" text (fun () -> String.init n (fun i -> seen (Char.chr (97 + i))));
    show "get" Char.escaped (fun () -> "abc".[n]);
    show "Bytes.make" bytes (fun () -> Bytes.cat (Bytes.make n 'y') (Bytes.init n Char.chr));
    show "Bytes.create" int (fun () -> Bytes.length (Bytes.create n));
    show "Bytes.set" bytes (changed (fun b -> Bytes.set b n (Bytes.get b 5))));
  [ (0, 6); (6, 0); (1, 3); (-1, 1); (4, 3); (2, -1); (1, max_int) ] |> List.iter (fun (start, count) ->
    show "sub" text (fun () -> String.sub "banana" start count);
    show "Bytes.sub" (pair bytes text) (fun () -> let b = Bytes.of_string "banana" in (Bytes.sub b start count, Bytes.sub_string b start count));
    show "blit" bytes (changed (fun b -> String.blit "ORANGE" start b 0 count));
    show "Bytes.blit" bytes (changed (fun b -> Bytes.blit b 0 b start count));
    show "Bytes.blit_string" bytes (changed (fun b -> Bytes.blit_string "ORANGE" 0 b start count));
    show "Bytes.fill" bytes (changed (fun b -> Bytes.fill b start count '.')));
  show "extend" bytes (fun () -> Bytes.extend (Bytes.of_string "banana") (-1) (-2));
  show "extend" bytes (fun () -> Bytes.sub (Bytes.extend (Bytes.of_string "ab") 2 3) 2 2);
  show "extend" bytes (fun () -> Bytes.extend Bytes.empty (-1) 0);
  show "copies" bytes (changed (fun b -> List.iter (fun copy -> Bytes.set (copy b) 0 '!') [ Bytes.copy; (fun b -> String.to_bytes (String.of_bytes b)) ]));
  show "concat" (list text) (fun () -> List.map (String.concat ", ") [ []; [ "" ]; [ "a" ]; [ ""; "b"; String.cat "c" String.empty ] ]);
  show "Bytes.concat" bytes (fun () -> Bytes.(concat (of_string "--") (split_on_char 'a' (of_string "banana"))))

let () =
  for start = -2 to 7 do
    [ 'a'; 'z' ] |> List.iter (fun c ->
      let attempt to_text search = try to_text (search "banana" start c) with failure -> Printexc.to_string failure in
      show (int start) (list Fun.id) (fun () ->
        [ attempt int String.index_from; attempt (option int) String.index_from_opt; attempt int String.rindex_from;
          attempt (option int) String.rindex_from_opt; attempt bool String.contains_from; attempt bool String.rcontains_from ]))
  done;
  [ ""; "a"; " \t two words\r\n\012"; "a,,b,"; "Q\"\\'\000\127\200\n"; "more than sixteen bytes, with a comma" ] |> List.iter (fun s ->
    show "index" (pair int int) (fun () -> (String.index s ',', String.rindex s ','));
    show "index_opt" (list (option int)) (fun () -> [ String.index_opt s '\000'; String.rindex_opt s 'a'; Bytes.index_opt (Bytes.of_string s) 'w' ]);
    show "tests" (list bool) (fun () ->
      [ String.contains s '\000'; String.starts_with ~prefix:"a," s; String.ends_with ~suffix:"a" s; String.ends_with ~suffix:"" s;
        String.for_all (fun c -> c < 'b') s; String.exists (fun c -> c > 'z') s ]);
    show "split_on_char" (list text) (fun () -> String.split_on_char ',' s);
    show "changes" (list text) (fun () ->
      List.map (fun change -> change s) String.[ trim; escaped; uppercase_ascii; lowercase_ascii; capitalize_ascii; uncapitalize_ascii ]);
    show "Bytes changes" (list bytes) (fun () ->
      List.map (fun change -> change (Bytes.of_string s)) Bytes.[ trim; escaped; uppercase_ascii; lowercase_ascii; capitalize_ascii ]);
    show "hash" (pair int int) (fun () -> (String.hash s, String.seeded_hash 5 s)))

let () =
  show "iter" unit (fun () -> String.iter print_char "abc"; String.iteri (fun i c -> print_int i; print_char c) "abc");
  show "map" text (fun () -> String.map seen "abc");
  show "mapi" text (fun () -> String.mapi (fun i c -> Char.chr (i + Char.code (seen c))) "abc");
  show "fold_left" int (fun () -> String.fold_left (fun n c -> (2 * n) + Char.code (seen c)) 0 "abc");
  show "fold_right" int (fun () -> String.fold_right (fun c n -> (2 * n) + Char.code (seen c)) "abc" 0);
  show "seq" text (fun () -> String.of_seq (Seq.filter (( <> ) 'a') (String.to_seq "banana")));
  show "to_seqi" (list (pair int Char.escaped)) (fun () -> List.of_seq (Bytes.to_seqi (Bytes.of_seq (List.to_seq [ 'x'; 'y' ]))));
  show "labels" text (fun () -> StringLabels.concat ~sep:"+" (StringLabels.split_on_char ~sep:' ' "a b"));
  let words = [ ""; "\000"; "a"; "\255"; "abcdefg"; "abcdefgh"; "abcdefgh\000"; "abcdefghi"; "abcdefgi"; "bbcdefgh"; "abcdefg\255"; "\128a"; "\001z" ] in
  let words = words @ List.map (( ^ ) (String.make 37 'a')) words in
  words |> List.iter (fun a ->
    show ("compare " ^ text a) (list int) (fun () -> List.map (String.compare a) words);
    assert (List.filter (String.equal (String.sub (a ^ "tail") 0 (String.length a))) words = [ a ]));
  (* Copies of every short length, at every offset. *)
  let source = String.init 80 (fun i -> Char.chr (40 + i)) and digest = ref 0 in
  for start = 0 to 9 do
    for count = 0 to 70 do
      let target = Bytes.of_string source in
      Bytes.blit target start target 5 count;
      digest := Hashtbl.hash (!digest, String.sub source start count ^ "|" ^ Bytes.to_string target)
    done
  done;
  show "copies of each length" int (fun () -> !digest)

let () =
  [ -1; 0; 39; 65; 255; 256 ] |> List.iter (fun n ->
    show "Char.chr" Char.escaped (fun () -> Char.chr n);
    show "char_of_int" int (fun () -> int_of_char (char_of_int n)));
  let every = List.init 256 Char.chr in
  show "Char.escaped" Fun.id (fun () -> String.concat "" (List.map Char.escaped every));
  show "changed by case" (pair int int) (fun () ->
    let count change = List.length (List.filter (fun c -> not (Char.equal (change c) c)) every) in
    (count Char.lowercase_ascii, count Char.uppercase_ascii));
  show "Char.compare" (list int) (fun () -> [ Char.compare 'a' 'z'; compare 'a' 'z'; Char.hash 'a'; Char.seeded_hash 1 'a' ])
