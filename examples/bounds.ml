(* A program that fails. The loop runs one step too far, so the output is flushed, a message goes to
   standard error, and the exit status is 2. bounds.status tells `mincc test` to expect that. *)
let () =
  let squares = Array.init 4 (fun n -> n * n) in
  for i = 0 to Array.length squares do
    Printf.printf "%d\n" squares.(i)
  done
