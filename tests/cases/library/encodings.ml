(* Binary integers and Unicode in strings, bytes and buffers; Uchar and Digest. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let int = string_of_int
let bool = string_of_bool
let list to_text items = "[" ^ String.concat "; " (List.map to_text items) ^ "]"
let text s = "\"" ^ String.escaped s ^ "\""
let sample = "\x01\x82\x03\x84\xf5\x06\x87\xf8\x09"
let built add () = let buffer = Buffer.create 1 in add buffer; Buffer.contents buffer

let () =
  [ -1; 0; 1; 2; 6; 8 ] |> List.iter (fun i ->
    let read get = get sample i in
    let written set x () = let b = Bytes.make 9 '.' in set b i x; Bytes.to_string b in
    show "get 8" (list int) (fun () -> List.map read String.[ get_uint8; get_int8 ]);
    show "get 16" (list int) (fun () -> List.map read String.[ get_uint16_le; get_uint16_be; get_int16_le; get_int16_be; get_int16_ne ]);
    show "get 32" (list Int32.to_string) (fun () -> List.map read String.[ get_int32_le; get_int32_be; get_int32_ne ]);
    show "get 64" (list Int64.to_string) (fun () -> List.map read String.[ get_int64_le; get_int64_be; get_int64_ne ]);
    show "set 8" text (written Bytes.set_int8 (-191));
    show "set 16" text (written Bytes.set_uint16_be 0x14142);
    show "set 32" text (written Bytes.set_int32_le 0x81424344l);
    show "set 64" text (written Bytes.set_int64_be 0x8142434445464748L));
  show "Buffer" text (built (fun b ->
    Buffer.add_uint8 b 321; Buffer.add_int16_le b (-2); Buffer.add_uint16_be b 0x4142;
    Buffer.add_int32_be b 0x41424344l; Buffer.add_int64_le b 0x4142434445464748L))

let decode get s =
  let rec from i =
    if i >= String.length s then []
    else
      let decoded = get s i in
      let code = Uchar.to_int (Uchar.utf_decode_uchar decoded) in
      (if Uchar.utf_decode_is_valid decoded then code else -code) :: from (i + Uchar.utf_decode_length decoded)
  in
  from 0

let () =
  let letters = List.map Uchar.of_int [ 0x41; 0x7F; 0xE9; 0x7FF; 0x20AC; 0xFFFF; 0x1F42B; 0x10FFFF ] in
  let encoded add = built (fun b -> List.iter (add b) letters) () in
  show "UTF-8" text (fun () -> encoded Buffer.add_utf_8_uchar);
  show "UTF-8" (list int) (fun () -> decode String.get_utf_8_uchar (encoded Buffer.add_utf_8_uchar));
  show "UTF-16BE" (list int) (fun () -> decode String.get_utf_16be_uchar (encoded Buffer.add_utf_16be_uchar));
  show "UTF-16LE" (list int) (fun () -> decode String.get_utf_16le_uchar (encoded Buffer.add_utf_16le_uchar));
  [ "\xc0\x80"; "\xe2\x82"; "\xe2\x82A"; "\xed\xa0\x80"; "\xf4\x90\x80\x80"; "\xf0\x9f\x90"; "\xd8\x00\x00A"; "\xdc\x00"; "A" ] |> List.iter (fun s ->
    show (text s) (list int) (fun () -> decode String.get_utf_8_uchar s @ decode String.get_utf_16be_uchar s);
    show "valid" (list bool) (fun () -> String.[ is_valid_utf_8 s; is_valid_utf_16be s; is_valid_utf_16le s ]));
  show "no room" int (fun () -> Bytes.set_utf_8_uchar (Bytes.create 2) 0 (Uchar.of_int 0x20AC));
  show "Uchar.of_int" int (fun () -> Uchar.to_int (Uchar.of_int 0xD800));
  show "Uchar.hash" (list int) (fun () -> [ Uchar.hash Uchar.rep; Hashtbl.hash Uchar.rep ]);
  show "Uchar.succ" int (fun () -> Uchar.(to_int (succ (of_int 0xD7FF))));
  show "Uchar.to_char" Char.escaped (fun () -> Uchar.(to_char (of_int 256)));
  [ 0; 3; 55; 56; 64; 1000 ] |> List.iter (fun n -> show "Digest" Digest.to_hex (fun () -> Digest.string (String.make n 'a')));
  show "Digest.from_hex" text (fun () -> Digest.from_hex "000102030405060708090A0b0c0d0e0f")
