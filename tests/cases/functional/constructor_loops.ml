(* Recursion under a constructor: long lists, several results, and the order of effects. *)
let rec range a b = if a > b then [] else a :: range (a + 1) b
let rec split = function x :: y :: rest -> let xs, ys = split rest in (x :: xs, y :: ys) | short -> (short, [])
let rec partition p = function
  | [] -> ([], [])
  | x :: rest -> if p x then let a, b = partition p rest in (x :: a, b) else let a, b = partition p rest in (a, x :: b)
let rec twice = function [] -> [] | x :: rest -> x :: x :: twice rest
let rec last_first f = function [] -> [] | x :: rest -> f x :: last_first f rest
let rec first_first f = function [] -> [] | x :: rest -> let y = f x in y :: first_first f rest
let rec until_zero = function [] -> raise Not_found | 0 :: rest -> List.rev rest | x :: rest -> x :: until_zero rest

type chain = End | Left of chain * int | Right of string * chain

let rec chain n = if n = 0 then End else if n mod 2 = 0 then Left (chain (n - 1), n) else Right ("r", chain (n - 1))
let rec weigh total = function End -> total | Left (c, n) -> weigh (total + n) c | Right (_, c) -> weigh (total + 1) c
let digest list = Printf.printf "%d\n" (List.fold_left (fun h x -> (h * 31 + x) land 0xffffff) 0 list)

let () =
  let numbers = range 1 200_000 in
  let odd, even = split numbers and small, large = partition (fun x -> x mod 7 < 2) numbers in
  List.iter digest [ odd; even; small; large; twice numbers ];
  let noisy x = print_int x; x in
  digest (last_first noisy [ 1; 2; 3 ]);
  digest (first_first noisy [ 1; 2; 3 ]);
  digest (until_zero [ 1; 2; 0; 3; 4 ]);
  (try digest (until_zero numbers) with Not_found -> print_endline "no zero");
  Printf.printf "%d\n" (weigh 0 (chain 100_001))
