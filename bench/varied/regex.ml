(* Regular expressions matched in two ways: by backtracking with continuations, and by an automaton that
   is built as needed from derivatives. *)
type regex =
  | Nothing
  | Empty
  | Range of char * char
  | Sequence of regex * regex
  | Choice of regex * regex
  | Repeat of regex

let sequence a b =
  match (a, b) with Nothing, _ | _, Nothing -> Nothing | Empty, r | r, Empty -> r | _ -> Sequence (a, b)

let choice a b =
  let rec options = function Choice (a, b) -> options a @ options b | Nothing -> [] | r -> [ r ] in
  match List.sort_uniq compare (options a @ options b) with
  | [] -> Nothing
  | first :: rest -> List.fold_left (fun a b -> Choice (a, b)) first rest

let parse text =
  let position = ref 0 in
  let peek () = if !position < String.length text then Some text.[!position] else None in
  let next () =
    incr position;
    text.[!position - 1]
  in
  let accept c = peek () = Some c && next () = c in
  let rec alternatives () =
    let first = terms () in
    if accept '|' then choice first (alternatives ()) else first
  and terms () =
    match peek () with
    | None | Some ('|' | ')') -> Empty
    | Some _ ->
        let first = suffixed (atom ()) in
        sequence first (terms ())
  and suffixed r =
    if accept '*' then Repeat r
    else if accept '+' then sequence r (Repeat r)
    else if accept '?' then choice r Empty
    else r
  and atom () =
    match next () with
    | '(' ->
        let inside = alternatives () in
        if accept ')' then inside else failwith "unclosed group"
    | '[' ->
        let low = next () in
        let high = if accept '-' then next () else low in
        if accept ']' then Range (low, high) else failwith "unclosed range"
    | '.' -> Range (' ', '~')
    | c -> Range (c, c)
  in
  alternatives ()

let backtracking regex line =
  let rec attempt regex i continue =
    match regex with
    | Nothing -> false
    | Empty -> continue i
    | Range (low, high) -> i < String.length line && low <= line.[i] && line.[i] <= high && continue (i + 1)
    | Sequence (a, b) -> attempt a i (fun j -> attempt b j continue)
    | Choice (a, b) -> attempt a i continue || attempt b i continue
    | Repeat r -> attempt r i (fun j -> j > i && attempt regex j continue) || continue i
  in
  attempt regex 0 (fun i -> i = String.length line)

let rec nullable = function
  | Nothing | Range _ -> false
  | Empty | Repeat _ -> true
  | Sequence (a, b) -> nullable a && nullable b
  | Choice (a, b) -> nullable a || nullable b

let rec derive c = function
  | Nothing | Empty -> Nothing
  | Range (low, high) -> if low <= c && c <= high then Empty else Nothing
  | Sequence (a, b) -> choice (sequence (derive c a) b) (if nullable a then derive c b else Nothing)
  | Choice (a, b) -> choice (derive c a) (derive c b)
  | Repeat r as whole -> sequence (derive c r) whole

type state = { regex : regex; accepts : bool; moves : state option array }

let automaton regex =
  let known = Hashtbl.create 64 in
  let state_of regex =
    try Hashtbl.find known regex
    with Not_found ->
      let state = { regex; accepts = nullable regex; moves = Array.make 128 None } in
      Hashtbl.add known regex state;
      state
  in
  let move state c =
    match state.moves.(Char.code c) with
    | Some next -> next
    | None ->
        let next = state_of (derive c state.regex) in
        state.moves.(Char.code c) <- Some next;
        next
  in
  let start = state_of regex in
  fun line -> (String.fold_left move start line).accepts

let patterns =
  [ ".*(ab|cd)+e.*"; "([a-e]+ )*[a-e]+"; ".*a...b.*"; ".*[0-9]+(x[0-9]+)?@[a-e]+.*"; "(.*a)(.*b)(.*c)(.*dd).*";
    "[a-e]*(0|1|2)*.*(ace|bad|cab|dab|bed)" ]

let () =
  let state = ref 99 in
  let random bound =
    state := ((!state * 214013) + 2531011) land 0x7fffffff;
    (!state lsr 12) mod bound
  in
  let alphabet = "aabbccddee  012x@" in
  let lines =
    Array.init (read_int ()) (fun _ -> String.init (5 + random 50) (fun _ -> alphabet.[random 17]))
  in
  let count matches = Array.fold_left (fun n line -> if matches line then n + 1 else n) 0 lines in
  List.iter
    (fun pattern ->
      let regex = parse pattern in
      Printf.printf "%s: %d %d\n" pattern (count (backtracking regex)) (count (automaton regex)))
    patterns
