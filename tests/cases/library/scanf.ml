(* Scanf's conversions and failures, on strings and on input with CRLF line ends. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let int = string_of_int
let bool = string_of_bool
let option to_text = function None -> "None" | Some x -> "Some " ^ to_text x
let list to_text items = "[" ^ String.concat "; " (List.map to_text items) ^ "]"
let text s = "\"" ^ String.escaped s ^ "\""
let on inputs name scan = List.iter (fun input -> show (name ^ " " ^ text input) Fun.id (fun () -> scan input)) inputs
let two = Printf.sprintf "%S %S"
let with_rest to_text x rest = to_text x ^ " " ^ text rest
let exact = Printf.sprintf "%h"

open Scanf

let () =
  let integers = [ "12"; "-7x"; "+3"; "1_000"; "0x1F"; "0b11"; "017"; ""; " 1"; "-"; "x"; "4611686018427387904"; "-4611686018427387904" ] in
  on integers "%d" (fun s -> sscanf s "%d%s" (with_rest int));
  on integers "%i" (fun s -> sscanf s "%i%s" (with_rest int));
  on [ "12345"; "-12"; "1" ] "%2d" (fun s -> sscanf s "%2d%s" (with_rest int));
  on [ "ff 17 9"; "g"; "1 8" ] "%x %o %u" (fun s -> sscanf s "%x %o %u" (Printf.sprintf "%d %d %d"));
  on [ "-5 9223372036854775807"; "2147483648 1" ] "%ld %Ld" (fun s -> sscanf s "%ld %Ld" (Printf.sprintf "%ld %Ld"));
  let floats = [ "1"; "-1.5x"; ".5"; "1e3"; "2.E-2"; "1_0.2_5"; ""; "x"; "1e"; "0x1.8p1" ] in
  on floats "%f" (fun s -> sscanf s "%f%s" (with_rest exact));
  on [ "1."; "1"; "-1e2"; "0x1.8p1" ] "%F" (fun s -> sscanf s "%F" exact);
  on [ "0x1.8p1"; "-infinity" ] "%h" (fun s -> sscanf s "%h" exact);
  on [ "3.14159" ] "%4f, %.2f" (fun s -> sscanf s "%4f%s" (with_rest exact) ^ sscanf s "%.2f%s" (with_rest exact));
  let words = [ "one two"; "key:value"; "  lead"; ""; "tab\tbed"; "a\r\nb" ] in
  on words "%s %s" (fun s -> sscanf s "%s %s" two);
  on words "%2s%s@:" (fun s -> sscanf s "%2s%s@:" two);
  on words "ranges" (fun s -> sscanf s "%[a-n]%[^\n:]" two);
  on [ "]-a^"; "a]" ] "odd ranges" (fun s -> sscanf s "%[]-]%1[a^]" two);
  on [ {|"a\n\065\x41\"" 'b'|}; {|"" '\n'|}; {|"open|}; {|"\q"|}; "bare" ] "%S %C" (fun s -> sscanf s "%S %C" (Printf.sprintf "%S %C"));
  on [ "true"; "falsehood"; "trap"; "yes" ] "%B" (fun s -> sscanf s "%B" bool);
  on [ "ab"; "a"; " \n" ] "%c%0c%c" (fun s -> sscanf s "%c%0c%c" (Printf.sprintf "%C %C %C"));
  on [ "(1,2)"; "( 1 , 2 )"; "(1;2)"; "(1,2) "; "(1" ] "text" (fun s -> sscanf s "( %d , %d )%!" (Printf.sprintf "%d %d"));
  on [ "5%\n6"; "5%\r\n6"; "5% 6" ] "line ends" (fun s -> sscanf s "%d%%\n%d" (Printf.sprintf "%d %d"));
  on [ "a 1\nb 22" ] "skips and counters" (fun s -> sscanf s "%_s %_d %s %d%n%l%N" (Printf.sprintf "%s %d %d %d %d"));
  on [ "[4]" ] "%r" (fun s -> sscanf s "[%r]" (fun source -> bscanf source "%d" succ) int);
  on [ "1"; "x"; "" ] "sscanf_opt" (fun s -> option int (sscanf_opt s "%d" Fun.id));
  on [ "1"; "x"; "" ] "ksscanf" (fun s -> ksscanf s (fun _ failure -> "handled " ^ Printexc.to_string failure) "%d" int);
  on [ "1" ] "receiver fails" (fun s -> sscanf s "%d" (fun _ -> failwith "mine"));
  on [ {|a\tb|} ] "unescaped" unescaped

let () =
  let numbers = Scanning.from_string (String.concat " " (List.init 3000 int)) in
  let rec total sum = if Scanning.end_of_input numbers then sum else total (sum + bscanf numbers " %d" Fun.id) in
  show "from_string" int (fun () -> total 0);
  let next = Seq.to_dispenser (String.to_seq (String.make 5000 'w' ^ " 8")) in
  let source = Scanning.from_function (fun () -> match next () with Some c -> c | None -> raise End_of_file) in
  show "from_function" int (fun () -> assert (Scanning.beginning_of_input source); bscanf source "%s %d" (fun word n -> String.length word + n));
  show "read_line" text read_line;
  let count = scanf "%d\n" Fun.id in
  show "rows" (list Fun.id) (fun () -> List.init count (fun _ -> scanf "%s %f\n" (fun name x -> name ^ string_of_float x)));
  show "line" text (fun () -> scanf "%[^\n]\n" Fun.id);
  show "rest" (list (option int)) (fun () -> List.init 4 (fun _ -> scanf_opt " %d" Fun.id));
  show "at the end" text (fun () -> scanf " %s" Fun.id);
  show "past the end" int (fun () -> scanf " %d" Fun.id)
