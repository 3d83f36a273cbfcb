(* Endless lists whose tails are computed on demand, and only once. *)

type 'a stream = Cons of 'a * 'a stream Lazy.t

let tail (Cons (_, rest)) = Lazy.force rest
let rec take count (Cons (x, rest)) = if count = 0 then [] else x :: take (count - 1) (Lazy.force rest)
let rec map f (Cons (x, rest)) = Cons (f x, lazy (map f (Lazy.force rest)))
let rec add (Cons (x, _) as a) (Cons (y, _) as b) = Cons (x + y, lazy (add (tail a) (tail b)))

let rec filter wanted (Cons (x, _) as stream) =
  if wanted x then Cons (x, lazy (filter wanted (tail stream))) else filter wanted (tail stream)

(* The union of two increasing streams. *)
let rec merge (Cons (x, _) as a) (Cons (y, _) as b) =
  let least = min x y in
  Cons (least, lazy (merge (if x = least then tail a else a) (if y = least then tail b else b)))

let rec from n = Cons (n, lazy (from (n + 1)))
let rec sieve (Cons (prime, _) as stream) = Cons (prime, lazy (sieve (filter (fun n -> n mod prime <> 0) (tail stream))))

(* These two are defined in terms of themselves. *)
let rec fibonacci = Cons (0, lazy (Cons (1, lazy (add fibonacci (tail fibonacci)))))

let rec hamming =
  Cons (1, lazy (let times k = map (( * ) k) hamming in merge (times 2) (merge (times 3) (times 5))))

let () =
  [ ("primes", sieve (from 2)); ("Fibonacci", fibonacci); ("Hamming", hamming) ]
  |> List.iter (fun (name, stream) ->
         Printf.printf "%-10s %s\n" name (String.concat " " (List.map string_of_int (take 18 stream))))
