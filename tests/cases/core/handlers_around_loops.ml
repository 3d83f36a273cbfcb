(* Loops that are unrolled or versioned copy the calls in them, whose handler lies outside the loop. *)
let[@inline never] show list = List.iter print_int list; if List.length list > 2 then raise Exit

let () =
  let kept = [ Sys.opaque_identity 7 ] in
  try for i = 0 to 2 do show (List.init (i + 1) succ) done with Exit -> show kept

let[@inline never] scan a n =
  try for i = 0 to n do print_int a.(i); if a.(i) > 2 then show (Array.to_list a) done with
  | Exit -> print_string "exit"
  | Invalid_argument _ -> print_string "bounds"

let () = scan [| 1; 2 |] 1; scan [| 1; 2 |] 2; scan [| 1; 3; 2 |] 2

(* A handler that keeps values alive around calls that can neither raise nor collect. *)
let[@inline never] first x _ = x

let () =
  let kept = [| float (Sys.opaque_identity 1) |] in
  for i = 0 to 2 do
    try print_float (first kept i).(i land 1) with Invalid_argument _ -> print_float kept.(0)
  done
