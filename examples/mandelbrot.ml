(* The Mandelbrot set in characters. In `escape_time` the records exist only in the source: their
   fields stay in floating-point registers. *)

type complex = { re : float; im : float }

let add a b = { re = a.re +. b.re; im = a.im +. b.im }
let square z = { re = (z.re *. z.re) -. (z.im *. z.im); im = 2. *. z.re *. z.im }
let has_escaped z = (z.re *. z.re) +. (z.im *. z.im) > 4.
let limit = 200

let escape_time c =
  let rec iterate z count = if count = limit || has_escaped z then count else iterate (add (square z) c) (count + 1) in
  iterate c 0

let shade count =
  let shades = " .:-=+*%" in
  if count = limit then '#' else shades.[min (count / 2) (String.length shades - 1)]

let () =
  for row = -14 to 14 do
    let point column = { re = (float column /. 26.) -. 2.1; im = float row /. 12. } in
    print_endline (String.init 76 (fun column -> shade (escape_time (point column))))
  done
