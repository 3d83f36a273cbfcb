(* Closures that travel as several values: through results, loops, options, handlers and each other. *)
let show n = print_int n; print_char '\n'
let[@inline never] adder a = fun x -> x + a
let[@inline never] pick n a (b : float) s =
  if n = 0 then fun x -> x + a
  else if n = 1 then fun x -> x * int_of_float b + String.length s
  else fun x -> -x
let[@inline never] compose f g = print_char '.'; fun x -> f (g x)
let[@inline never] maybe n = if n mod 2 = 0 then None else Some (fun (s : string) -> s ^ string_of_int n)
let[@inline never] guarded n = try if n > 2 then raise Exit else fun c -> Char.code c + n with Exit -> fun _ -> n * n

let rec count_down n = fun () -> if n = 0 then None else Some (n, count_down (n - 1) |> fun _ -> n - 1)

let rec with_continuation n k = if n = 0 then k 0 else with_continuation (n - 1) (fun r -> k (r + n))

let mutual base =
  let rec even n = if n = 0 then base else 1 + odd (n - 1)
  and odd n = if n = 0 then -base else 2 * (fun () -> even (n - 1)) () in
  even 5 + odd 4

let escaping_group base =
  let rec ping n = if n = 0 then base else apply pong (n - 1) + 1
  and pong n = if n = 0 then -base else apply ping (n - 1) * 2
  and apply f n = f n + 0 * base in
  ping 7

let () =
  for n = 0 to 3 do
    show (compose (pick n 10 2.5 (String.make n 'x')) (adder n) 7);
    (match maybe n with None -> print_endline "none" | Some f -> print_endline (f "some "));
    show (guarded n 'a');
    show (mutual n + escaping_group n)
  done;
  let current = ref 0 in
  let rec turn f n = if n = 0 then f else turn (if n mod 3 = 0 then f else fun () -> current := !current + n) (n - 1) in
  turn ignore 9 ();
  show !current;
  show (with_continuation 1000 (fun r -> r));
  (match count_down 3 () with Some (a, b) -> show (a + b) | None -> ());
  let f = adder (Sys.opaque_identity 1) in
  let g = Sys.opaque_identity f in
  print_endline (string_of_bool (f == g))
