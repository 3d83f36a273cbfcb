(* Times one library function on small and large data, and prints the nanoseconds for each element. *)

let sizes = [ 10; 100_000 ]
let least_seconds = 0.003

let seconds_for count run =
  let start = Sys.time () in
  for _ = 1 to count do run () done;
  Sys.time () -. start

(* The best of five batches. A batch that is too short to time starts the five again, with longer ones. *)
let seconds_per_run run =
  let rec best_of batches count best =
    if batches = 0 then best /. float count
    else
      let seconds = seconds_for count run in
      if seconds < least_seconds then best_of 5 (3 * count) infinity else best_of (batches - 1) count (min best seconds)
  in
  best_of 5 1 infinity

let[@inline never] report name size (run : unit -> unit) =
  Printf.printf "%s\t%d\t%.5f\n" name size (1e9 *. seconds_per_run (Sys.opaque_identity run) /. float size)

(* The compiler may neither know the input nor drop the result. *)
let[@inline] case name make_input work =
  sizes |> List.iter (fun size ->
    Random.init size;
    let input = make_input size in
    report name size (fun () -> ignore (Sys.opaque_identity (work (Sys.opaque_identity input)))))

let count size = size
let int_array size = Array.init size (fun _ -> Random.int 1_000_000)
let int_list size = Array.to_list (int_array size)
let float_array size = Array.init size (fun _ -> Random.float 1000.)
let word_list size = List.map (fun n -> "w" ^ string_of_int n) (int_list size)
let text size = String.init size (fun i -> if i mod 6 = 5 then ' ' else Char.chr (97 + Random.int 26))
