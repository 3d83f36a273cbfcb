(* Printf's conversions, flags and destinations. *)
open Printf

let () =
  [ 0; 7; -42; 1234567; max_int; min_int ] |> List.iter (fun n ->
    printf "%d|%i|%5d|%-5d|%05d|%+d|% d|%+05d|%.3d|%8.3d|%-8.3d|%#d|%02d\n" n n n n n n n n n n n n n;
    printf "%u|%x|%X|%o|%#x|%#X|%#o|%08x|%#08x|%-6x|%.4x|%#u\n" n n n n n n n n n n n n;
    printf "%*d|%-*d|%0*d|%*d|%.*d\n" 6 n 6 n 6 n (-6) n 4 n);
  [ 0L; -1L; Int64.min_int ] |> List.iter (fun n ->
    let narrow = Int64.to_int32 n in
    printf "%Ld|%Lu|%Lx|%Lo|%+22Ld|%ld|%lu|%lX|%012ld\n" n n n n n narrow narrow narrow narrow);
  [ 0.; -0.; 0.5; 2.5; -1234.5678; 1e-7; 0.999999951; 1e21; infinity; neg_infinity; nan ] |> List.iter (fun x ->
    printf "%f|%.0f|%.2f|%10.3f|%-10.1f|%010.2f|%+f|% f|%*.*f\n" x x x x x x x x 9 1 x;
    printf "%e|%.2E|%g|%G|%.3g|%.17g|%12g|%F|%.3F|%10F|%h|%H|%.2h|%#F\n" x x x x x x x x x x x x x x);
  [ ""; "word"; "a\"b\n\200" ] |> List.iter (fun s -> printf "%s|%6s|%-6s|%*s|%S|%12S|%-12S|\n" s s s 5 s s s s);
  printf "%c%c|%C%C%C%C|%b|%B|%6B|%-6b|\n" 'a' '%' 'a' '\'' '"' '\n' true false true false;
  printf "100%%|%@|@|@@|%,|a\000b|%!\n";
  printf "";
  printf "%s\n" (sprintf "%5000d" 1 |> String.length |> string_of_int)

let point channel (x, y) = fprintf channel "(%d, %d)" x y
let point_text () (x, y) = sprintf "(%d, %d)" x y
let point_into buffer (x, y) = bprintf buffer "(%d, %d)" x y
let log enabled format = if enabled then fprintf stdout format else ifprintf stdout format
let fail format = ksprintf failwith ("error: " ^^ format ^^ "!")

let () =
  printf "a %a b %t c %s\n" point (1, 2) (fun channel -> output_string channel "action") (sprintf "%d" 3);
  print_endline (sprintf "a %a b %t c" point_text (1, 2) (fun () -> sprintf "%s" "action"));
  let buffer = Buffer.create 1 in
  bprintf buffer "a %a b %t c" point_into (1, 2) (fun buffer -> Buffer.add_char buffer '!');
  kbprintf (fun buffer -> print_endline (Buffer.contents buffer)) buffer " %d" 4;
  kfprintf (fun channel -> output_string channel " after\n") stdout "%s" "before";
  ikfprintf (fun n -> printf "%d\n" n) 5 "%s %d" "unseen" 0;
  log true "%d %s\n" 1 "shown";
  log false "%d %s\n" 2 "hidden";
  (try fail "%d and %s" 1 "two" with Failure message -> print_endline message);
  let row = printf "[%s %d]" "partial" in
  print_string "nothing yet ";
  List.iter row [ 1; 2 ];
  let formats : (int -> string, unit, string) format list = [ "%d"; "<%x>"; format_of_string "%5d" ] in
  List.iter (fun format -> printf " %s:%s" (string_of_format format) (sprintf format 255)) formats;
  (try printf "\nstopped %t never" (fun _ -> raise Exit) with Exit -> print_endline (sprintf "%s" "clean"));
  printf "%d %d\n" (print_string "second "; 1) (print_string "first "; 2)
