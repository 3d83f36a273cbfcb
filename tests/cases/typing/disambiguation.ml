type metres = { value : float; exact : bool }
type count = { value : int }
module Light = struct type t = Red | Green end
type card = Red | Black

let length (m : metres) = m.value
let rec first () = describe Green
and describe (light : Light.t) = match light with Red -> "stop" | Green -> "go"
let rec halve n : metres = if n = 0 then { value = 8.; exact = true } else { value = (halve (n - 1)).value /. 2.; exact = true }

let () = Printf.printf "%g %d %s %b\n" (length (halve 2)) { value = 3 }.value (first ()) (Red < Black)
