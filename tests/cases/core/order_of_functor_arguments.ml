(* A functor's arguments run from right to left, and before the functor itself. *)
module Counter () = struct let () = print_string "[counter]" let count = ref 0 end
module Pair (A : sig val count : int ref end) (B : sig val count : int ref end) = struct
  let () = incr A.count; print_int (!A.count + !B.count)
end

module P = Pair (struct let () = print_string "a" let count = ref 10 end) (Counter ())

let () =
  let module Q = Pair (Counter ()) (struct let count = ref (print_string "b"; List.length [ 1; 2 ]) end) in
  print_newline ()

(* Both arguments name a library value for the first time. *)
module R = Pair (struct let count = ref (Random.int 1) end) (struct let count = ref (Random.int 1) end)
