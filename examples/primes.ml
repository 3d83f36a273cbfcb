(* The sieve of Eratosthenes: loops over an array, in which a bool takes one byte. *)

let sieve limit =
  let is_prime = Array.init (limit + 1) (fun n -> n >= 2) in
  for n = 2 to truncate (sqrt (float limit)) do
    if is_prime.(n) then
      for multiplier = n to limit / n do
        is_prime.(n * multiplier) <- false
      done
  done;
  is_prime

let () =
  let limit = 1_000_000 in
  let count = ref 0 and next_report = ref 10 in
  sieve limit
  |> Array.iteri (fun n is_prime ->
         if is_prime then incr count;
         if n = !next_report then begin
           Printf.printf "%6d primes up to %d\n" !count n;
           next_report := 10 * n
         end)
