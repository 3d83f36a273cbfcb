(* Buffer, Queue and Stack. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let int = string_of_int
let bool = string_of_bool
let option to_text = function None -> "None" | Some x -> "Some " ^ to_text x
let list to_text items = "[" ^ String.concat "; " (List.map to_text items) ^ "]"
let pair first second (a, b) = "(" ^ first a ^ ", " ^ second b ^ ")"
let text s = "\"" ^ String.escaped s ^ "\""
let unit () = "()"
let on_buffer change () =
  let buffer = Buffer.create 0 in
  Buffer.add_string buffer "banana";
  change buffer;
  Buffer.contents buffer

let () =
  show "add" text (on_buffer (fun b -> Buffer.add_char b '!'; Buffer.add_bytes b (Buffer.to_bytes b); Buffer.add_buffer b b));
  show "clear" text (on_buffer (fun b -> Buffer.clear b; Buffer.add_char b 'c'));
  show "reset" text (on_buffer (fun b -> Buffer.reset b; Buffer.add_seq b (String.to_seq "again")));
  [ (0, 6); (6, 0); (1, 3); (-1, 1); (4, 3); (2, -1) ] |> List.iter (fun (start, count) ->
    show "add_substring" text (on_buffer (fun b -> Buffer.add_substring b "ORANGE" start count));
    show "add_subbytes" text (on_buffer (fun b -> Buffer.add_subbytes b (Bytes.of_string "ORANGE") start count));
    show "sub" text (on_buffer (fun b -> Buffer.add_string b (Buffer.sub b start count)));
    show "nth" text (on_buffer (fun b -> Buffer.add_char b (Buffer.nth b start)));
    show "truncate" text (on_buffer (fun b -> Buffer.truncate b (start + count)));
    show "blit" text (on_buffer (fun b -> let target = Bytes.make 4 '.' in Buffer.blit b start target 1 count; Buffer.add_bytes b target)));
  [ "$a $(b c)${d{e}}\\$f"; "$"; "$(open"; "a\\b$ c\\" ] |> List.iter (fun s ->
    show "add_substitute" text (on_buffer (fun b -> Buffer.add_substitute b String.uppercase_ascii s)));
  show "seq" (list (pair int Char.escaped)) (fun () -> List.of_seq (Buffer.to_seqi (Buffer.of_seq (String.to_seq "ab"))));
  show "growth" (pair int int) (fun () ->
    let b = Buffer.create (-5) in
    for i = 1 to 50_000 do Buffer.add_string b (string_of_int i); Buffer.add_char b ' ' done;
    (Buffer.length b, Hashtbl.hash (Buffer.contents b)));
  show "output_buffer" text (on_buffer (Buffer.output_buffer stdout))

let () =
  let queue = Queue.create () in
  let items q = list int (List.of_seq (Queue.to_seq q)) ^ int (Queue.length q) ^ bool (Queue.is_empty q) in
  let look () =
    show "peek" int (fun () -> Queue.peek queue + Queue.top queue);
    show "peek_opt" (option int) (fun () -> Queue.peek_opt queue);
    show "take" int (fun () -> Queue.take queue);
    show "pop" int (fun () -> Queue.pop queue);
    show "take_opt" (option int) (fun () -> Queue.take_opt queue);
    show "drop" unit (fun () -> Queue.drop queue);
    show "left" items (fun () -> queue)
  in
  look ();
  Queue.add 1 queue;
  Queue.push 2 queue;
  Queue.add_seq queue (Seq.init 4 (( + ) 3));
  look ();
  let twin = Queue.copy queue and other = Queue.of_seq (Seq.return 9) in
  Queue.transfer queue other;
  Queue.transfer (Queue.create ()) other;
  Queue.add 7 queue;
  Queue.add 8 other;
  show "transfer" (list items) (fun () -> [ queue; twin; other ]);
  show "fold" int (fun () -> Queue.fold (fun n digit -> (10 * n) + digit) 0 other);
  show "adding during iter" items (fun () -> Queue.iter (fun n -> if n < 8 then Queue.add (n + 2) twin) twin; twin);
  show "taking after to_seq" (list int) (fun () -> let all = Queue.to_seq twin in Queue.drop twin; Queue.drop twin; List.of_seq all);
  show "clear" items (fun () -> Queue.clear other; Queue.add 0 other; other);
  show "a long run" int (fun () ->
    let sum = ref 0 in
    for i = 1 to 100_000 do
      Queue.add i queue;
      if i mod 3 > 0 then sum := (!sum * 3) + Queue.take queue
    done;
    !sum + Queue.length queue)

let () =
  let stack = Stack.create () in
  let items s = list int (List.of_seq (Stack.to_seq s)) ^ int (Stack.length s) ^ bool (Stack.is_empty s) in
  let look () =
    show "top" int (fun () -> Stack.top stack);
    show "top_opt" (option int) (fun () -> Stack.top_opt stack);
    show "pop" int (fun () -> Stack.pop stack);
    show "pop_opt" (option int) (fun () -> Stack.pop_opt stack);
    show "drop" unit (fun () -> Stack.drop stack);
    show "left" items (fun () -> stack)
  in
  look ();
  Stack.push 1 stack;
  Stack.add_seq stack (Seq.init 4 (( + ) 2));
  let twin = Stack.copy stack in
  look ();
  Stack.clear stack;
  show "copy" (list items) (fun () -> [ stack; twin; Stack.of_seq (Stack.to_seq twin) ]);
  show "iter" int (fun () -> Stack.iter print_int twin; Stack.fold (fun n digit -> (10 * n) + digit) 0 twin)
