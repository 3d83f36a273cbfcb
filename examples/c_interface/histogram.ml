(* Calls a function in histogram.c, and one in the C library:  mincc run histogram.ml histogram.c *)
external count_word_lengths : string -> int array -> int -> unit = "count_word_lengths"
external gamma : float -> float = "tgamma"

let () =
  let counts = Array.make 7 0 in
  count_word_lengths "the words of this line are counted by a loop in C" counts (Array.length counts);
  Array.iteri (fun length count -> if count > 0 then Printf.printf "%d %s\n" length (String.make count '#')) counts;
  Printf.printf "gamma 5 = %g\n" (gamma 5.)
