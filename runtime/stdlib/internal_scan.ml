(* The readers that a Scanf format is compiled to. Each takes the most characters that it may read.
   A token stays in the source's window until it is complete, and is then copied out once. *)

exception Scan_failure = Scanf.Scan_failure

let end_of_input = -1
let chunk_size = 1024

let count_lines source stop =
  let lines = ref source.earlier_lines in
  for i = 0 to stop - 1 do lines := !lines + Bool.to_int (Bytes.unsafe_get source.window i = '\n') done;
  !lines

(* Drops what comes before the token, and reads more after it. *)
let[@inline never] refill source =
  if source.exhausted then end_of_input
  else begin
    let kept = source.window_end - source.token_start and old = source.window in
    source.earlier_lines <- count_lines source source.token_start;
    source.earlier_chars <- source.earlier_chars + source.token_start;
    if kept + chunk_size > Bytes.length old then source.window <- Bytes.create (2 * (kept + chunk_size));
    if source.token_start > 0 || not (same old source.window) then Bytes.unsafe_blit old source.token_start source.window 0 kept;
    source.token_start <- 0;
    source.cursor <- kept;
    source.window_end <- kept;
    let count = source.refill source.window kept chunk_size in
    source.window_end <- kept + count;
    source.exhausted <- count = 0;
    if count = 0 then end_of_input else int_of_char (Bytes.unsafe_get source.window kept)
  end

(* The code of the next character, or [end_of_input]. *)
let[@inline] peek source =
  if source.cursor < source.window_end then int_of_char (Bytes.unsafe_get source.window source.cursor) else refill source

let[@inline] advance source = source.cursor <- source.cursor + 1
let[@inline never] peek_char source = match peek source with -1 -> raise End_of_file | code -> unsafe_char code
let next_char source = let c = peek_char source in advance source; c
let char_count source = source.earlier_chars + source.cursor
let line_count source = count_lines source source.cursor
let token_count source = source.tokens_read

(* Tokens *)

let[@inline] start_token source = source.token_start <- source.cursor
let[@inline] token_length source = source.cursor - source.token_start
let[@inline] count_token source x = source.tokens_read <- source.tokens_read + 1; start_token source; x
let token source = count_token source (String.unsafe_sub (string_of_bytes source.window) source.token_start (token_length source))

(* Adds the next character to the token if there is room for it and it is a wanted one. *)
let[@inline] accept source width wanted =
  token_length source < width && (let code = peek source in code >= 0 && wanted (unsafe_char code)) && (advance source; true)

let[@inline] accept_all source width wanted = while accept source width wanted do () done

let[@inline never] fail_at_char before c after =
  Printf.put_string before; Printf.put_char_literal c; Printf.put_string after;
  raise (Scan_failure (take_text ()))

let[@inline never] fail_too_short what =
  raise (Scan_failure ("scanning of " ^ what ^ " failed: the specified length was too short for token"))

(* Literal text *)

let[@inline] is_blank = function ' ' | '\t' | '\n' | '\r' -> true | _ -> false

let[@inline never] skip_blanks source =
  start_token source;
  while accept source max_int is_blank do start_token source done

let expect_char source wanted =
  let found = next_char source in
  if found <> wanted then begin
    source.cursor <- source.cursor - 1;
    fail_at_char (Printf.sprintf "looking for %C, found " wanted) found ""
  end

let[@inline never] expect source text =
  text |> String.iter (fun c ->
    start_token source;
    if c = '\n' && peek_char source = '\r' then advance source;
    if c = ' ' then skip_blanks source else expect_char source c)

let expect_end source = if peek source <> end_of_input then raise (Scan_failure "end of input not found")

(* Integers *)

let[@inline] is_digit c = unsigned_less (int_of_char c - 48) 10
let[@inline] is_sign c = c = '-' || c = '+'
let is_digit_in base c = match c with 'a' .. 'f' | 'A' .. 'F' -> base = 16 | _ -> is_digit c && int_of_char c - 48 < base
let accept_sign source width = ignore (peek_char source); ignore (accept source width is_sign)
let accept_more_digits source width base = accept_all source width (fun c -> c = '_' || is_digit_in base c)

let accept_digits source width base =
  if token_length source >= width then fail_too_short (if base = 10 then "decimal digits" else "digits");
  let c = peek_char source in
  if not (is_digit_in base c) then
    fail_at_char "character " c
      (match base with
       | 10 -> " is not a decimal digit"
       | 16 -> " is not a valid hexadecimal digit"
       | 8 -> " is not a valid octal digit"
       | _ -> " is not a valid binary digit");
  accept_more_digits source width base

let accept_any_base source width =
  if peek_char source = '0' && accept source width is_digit then begin
    if accept source width (fun c -> c = 'x' || c = 'X') then accept_digits source width 16
    else if accept source width (fun c -> c = 'o') then accept_digits source width 8
    else if accept source width (fun c -> c = 'b') then accept_digits source width 2
    else accept_more_digits source width 10
  end
  else accept_digits source width 10

(* The text of an integer, in a form that int_of_string reads. *)
let[@inline never] integer_text source conversion width =
  start_token source;
  match conversion with
  | 'd' -> accept_sign source width; accept_digits source width 10; token source
  | 'i' -> accept_sign source width; accept_any_base source width; token source
  | 'u' -> accept_digits source width 10; "0u" ^ token source
  | 'o' -> accept_digits source width 8; "0o" ^ token source
  | _ -> accept_digits source width 16; "0x" ^ token source

let read_int source conversion width = int_of_string (integer_text source conversion width)
let read_int32 source conversion width = Int32.of_string (integer_text source conversion width)
let read_int64 source conversion width = Int64.of_string (integer_text source conversion width)

(* A plain %d, without making a token. The sum is kept negative, since min_int has no opposite. *)
let[@inline never] read_decimal source =
  start_token source;
  let is_negative = peek_char source = '-' in
  ignore (accept source 1 is_sign);
  if not (is_digit (peek_char source)) then fail_at_char "character " (peek_char source) " is not a decimal digit";
  let rec digits sum fits =
    let code = peek source in
    if unsigned_less (code - 48) 10 then begin
      advance source;
      let next = (10 * sum) - (code - 48) in
      digits next (fits && sum >= min_int / 10 && next <= 0)
    end
    else if code = int_of_char '_' then (advance source; digits sum fits)
    else if fits && (is_negative || sum > min_int) then count_token source (if is_negative then sum else -sum)
    else failwith "int_of_string"
  in
  digits 0 true

(* Floats *)

let accept_fraction source width ~precision ~base =
  if accept source width (fun c -> c = '.') then begin
    let width = if precision < width - token_length source then token_length source + precision else width in
    if accept source width (is_digit_in base) then accept_more_digits source width base
  end

let accept_exponent source width letter =
  if accept source width (fun c -> Char.lowercase_ascii c = letter) then (accept_sign source width; accept_digits source width 10)

(* %f %e %g *)
let[@inline never] read_float source width precision =
  start_token source;
  accept_sign source width;
  accept_more_digits source width 10;
  accept_fraction source width ~precision ~base:10;
  accept_exponent source width 'e';
  float_of_string (token source)

(* %F reads OCaml's float literals; %h reads hexadecimal ones, and "nan" and "infinity". *)
let read_float_literal source conversion width precision =
  let fail () = raise (Scan_failure (if conversion = 'F' then "no dot or exponent part found in float token" else "not a valid float in hexadecimal notation")) in
  let accept_word word = String.iter (fun wanted -> if not (accept source width (fun c -> Char.lowercase_ascii c = wanted)) then fail ()) word in
  let accept_rest ~base letter =
    accept_more_digits source width base;
    let whole_length = token_length source in
    accept_fraction source width ~precision ~base;
    accept_exponent source width letter;
    if base = 10 && token_length source = whole_length then fail ()
  in
  start_token source;
  accept_sign source width;
  (match peek_char source with
   | '0' ->
     advance source;
     if accept source width (fun c -> c = 'x' || c = 'X') then accept_rest ~base:16 'p'
     else if conversion = 'F' then accept_rest ~base:10 'e'
     else fail ()
   | '1' .. '9' when conversion = 'F' -> accept_rest ~base:10 'e'
   | ('n' | 'N') when conversion <> 'F' -> accept_word "nan"
   | ('i' | 'I') when conversion <> 'F' -> accept_word "infinity"
   | _ -> fail ());
  float_of_string (token source)

(* Characters, strings and booleans. [stop] is the code of the character after an @ in the format, or -1. *)

let read_char source = start_token source; count_token source (next_char source)
let look_at_char source = count_token source (peek_char source)

let[@inline never] read_word source width = start_token source; accept_all source width (fun c -> not (is_blank c)); token source

let[@inline never] read_up_to source width stop =
  start_token source;
  accept_all source width (fun c -> c <> stop);
  let word = token source in
  if string_length word < width && peek source <> end_of_input then advance source;
  word

(* [members] has a bit for each character. *)
let[@inline never] read_members source width members stop =
  let is_member code = int_of_char (String.unsafe_get members (code lsr 3)) land (1 lsl (code land 7)) <> 0 in
  start_token source;
  accept_all source width (fun c -> is_member (int_of_char c) && int_of_char c <> stop);
  let word = token source in
  if stop >= 0 && peek source <> end_of_input then expect_char source (unsafe_char stop);
  word

let read_bool source =
  start_token source;
  match peek_char source with
  | ('t' | 'f') as first -> (
    match read_word source (if first = 't' then 4 else 5) with
    | "true" -> true
    | "false" -> false
    | word -> raise (Scan_failure ("invalid boolean '" ^ word ^ "'")))
  | c -> fail_at_char "the character " c " cannot start a boolean"

let next_inside what source =
  if peek source <> end_of_input then next_char source
  else raise (Scan_failure ("scanning of " ^ what ^ " failed: premature end of file occurred before end of token"))

(* What follows a backslash. *)
let read_escape source =
  let illegal c = source.cursor <- source.cursor - 1; fail_at_char "illegal escape character " c "" in
  let two_digits base =
    String.init 2 (fun _ -> let c = next_inside "a Char" source in if is_digit_in base c then c else illegal c)
  in
  match next_inside "a Char" source with
  | ('\\' | '\'' | '"') as c -> c
  | 'n' -> '\n'
  | 't' -> '\t'
  | 'b' -> '\b'
  | 'r' -> '\r'
  | 'x' -> unsafe_char (int_of_string ("0x" ^ two_digits 16))
  | '0' .. '9' as first ->
    let digits = String.make 1 first ^ two_digits 10 in
    if digits > "255" then raise (Scan_failure ("bad character decimal encoding \\" ^ digits));
    unsafe_char (int_of_string digits)
  | c -> illegal c

let read_char_literal source =
  start_token source;
  expect_char source '\'';
  let c = match next_inside "a Char" source with '\\' -> read_escape source | c -> c in
  ignore (next_inside "a Char" source);
  source.cursor <- source.cursor - 1;
  expect_char source '\'';
  count_token source c

let read_string_literal source width =
  let contents = Buffer.create 16 in
  let rec read_rest () =
    if token_length source >= width then fail_too_short "a String";
    match next_inside "a String" source with
    | '"' -> count_token source (Buffer.contents contents)
    | '\\' ->
      ignore (accept source width (fun c -> c = '\r'));
      if accept source width (fun c -> c = '\n') then accept_all source width (fun c -> c = ' ')
      else Buffer.add_char contents (read_escape source);
      read_rest ()
    | c -> Buffer.add_char contents c; read_rest ()
  in
  start_token source;
  expect_char source '"';
  read_rest ()
