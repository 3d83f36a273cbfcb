(* A compressor in two stages, LZ77 and Huffman coding, and its decompressor. *)
type token = Literal of char | Copy of { distance : int; length : int }
type tree = Leaf of int | Node of tree * tree

let sample size =
  let words =
    [| "the"; "of"; "compiler"; "register"; "and"; "a"; "value"; "function"; "stack"; "is"; "in"; "loop";
       "closure"; "type"; "allocation"; "to"; "branch"; "block"; "with"; "that"; "frame"; "heap" |]
  in
  let text = Buffer.create size and state = ref 7 in
  let random bound =
    state := ((!state * 48271) + 11) mod 2147483647;
    !state mod bound
  in
  while Buffer.length text < size do
    Buffer.add_string text words.(min (random 22) (random 22));
    match random 12 with
    | 0 -> Buffer.add_string text ".\n"
    | 1 -> Buffer.add_string text (string_of_int (random 1000))
    | _ -> Buffer.add_char text ' '
  done;
  Buffer.contents text

let window = 4096

let tokenise text =
  let size = String.length text in
  let latest = Array.make 8192 (-1) and earlier = Array.make size (-1) in
  let hash i = ((Char.code text.[i] * 961) + (Char.code text.[i + 1] * 31) + Char.code text.[i + 2]) land 8191 in
  let note i =
    if i + 2 < size then begin
      earlier.(i) <- latest.(hash i);
      latest.(hash i) <- i
    end
  in
  let rec common a b n = if n < 255 && b + n < size && text.[a + n] = text.[b + n] then common a b (n + 1) else n in
  let rec longest i candidate tries ((_, best_length) as best) =
    if candidate < 0 || i - candidate >= window || tries = 0 then best
    else
      let length = common candidate i 0 in
      longest i earlier.(candidate) (tries - 1) (if length > best_length then (i - candidate, length) else best)
  in
  let rec scan i tokens =
    if i >= size then List.rev tokens
    else
      let distance, length = if i + 2 < size then longest i latest.(hash i) 16 (0, 0) else (0, 0) in
      let token, step = if length >= 4 then (Copy { distance; length }, length) else (Literal text.[i], 1) in
      for j = i to i + step - 1 do
        note j
      done;
      scan (i + step) (token :: tokens)
  in
  scan 0 []

(* Symbols below 256 are bytes. 256 + n starts a copy of length n, and two bytes of distance follow. *)
let symbols_of = function
  | Literal c -> [ Char.code c ]
  | Copy { distance; length } -> [ 256 + length; distance lsr 8; distance land 255 ]

let build_tree symbols =
  let counts = Array.make 512 0 in
  List.iter (fun symbol -> counts.(symbol) <- counts.(symbol) + 1) symbols;
  let lighter (a, _) (b, _) = compare a b in
  let rec combine = function
    | [] -> invalid_arg "build_tree"
    | [ (_, tree) ] -> tree
    | (a, left) :: (b, right) :: rest -> combine (List.merge lighter rest [ (a + b, Node (left, right)) ])
  in
  List.init 512 (fun symbol -> (counts.(symbol), Leaf symbol))
  |> List.filter (fun (count, _) -> count > 0)
  |> List.stable_sort lighter |> combine

let encode tree symbols =
  let codes = Array.make 512 [] in
  let rec assign path = function
    | Leaf symbol -> codes.(symbol) <- List.rev path
    | Node (left, right) ->
        assign (false :: path) left;
        assign (true :: path) right
  in
  assign [] tree;
  let output = Buffer.create 1024 and pending = ref 0 and count = ref 0 in
  let put bit =
    if bit then pending := !pending lor (1 lsl !count);
    incr count;
    if !count = 8 then begin
      Buffer.add_char output (Char.chr !pending);
      pending := 0;
      count := 0
    end
  in
  List.iter (fun symbol -> List.iter put codes.(symbol)) symbols;
  while !count > 0 do
    put false
  done;
  Buffer.contents output

let decode tree packed size =
  let position = ref 0 and text = Buffer.create size in
  let rec symbol = function
    | Leaf value -> value
    | Node (left, right) ->
        let bit = Char.code packed.[!position / 8] land (1 lsl (!position mod 8)) in
        incr position;
        symbol (if bit = 0 then left else right)
  in
  while Buffer.length text < size do
    match symbol tree with
    | byte when byte < 256 -> Buffer.add_char text (Char.chr byte)
    | copy ->
        let high = symbol tree in
        let distance = (high lsl 8) lor symbol tree in
        for _ = 1 to copy - 256 do
          Buffer.add_char text (Buffer.nth text (Buffer.length text - distance))
        done
  done;
  Buffer.contents text

let () =
  let packed_size = ref 0 in
  for round = 1 to read_int () do
    let text = sample (100_000 + (round * 1000)) in
    let symbols = List.concat_map symbols_of (tokenise text) in
    let tree = build_tree symbols in
    let packed = encode tree symbols in
    assert (decode tree packed (String.length text) = text);
    packed_size := !packed_size + String.length packed
  done;
  Printf.printf "%d bytes\n" !packed_size
