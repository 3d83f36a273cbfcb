(* [lazy] of a constant, a name or a function is forced from the start. *)
type ring = Ring of float * ring Lazy.t

let show suspension = Printf.printf "%b " (Lazy.is_val suspension)
let rec first = Ring (1., lazy second) and second = Ring (2., lazy first)

let () =
  let n = 3 in
  show (lazy 1); show (lazy 1.5); show (lazy "s"); show (lazy None); show (lazy n); show (lazy (fun x -> x));
  show (lazy (n + 1)); show (lazy (Some n)); show (lazy (n, n));
  let (Ring (_, (lazy (Ring (_, (lazy (Ring (x, _)))))))) = first in
  Printf.printf "%g\n" x
