(* A small neural network, trained by back-propagation to tell the arms of a spiral apart. *)
type layer = { weights : float array array; biases : float array }
type sample = { point : float array; label : int }

let state = ref 12345

let uniform () =
  state := ((!state * 1664525) + 1013904223) land 0xffffffff;
  float_of_int !state /. 4294967296.

let dot a b =
  let sum = ref 0. in
  Array.iteri (fun i x -> sum := !sum +. (x *. b.(i))) a;
  !sum

let make_layer inputs outputs =
  let spread = sqrt (6. /. float_of_int (inputs + outputs)) in
  { weights = Array.init outputs (fun _ -> Array.init inputs (fun _ -> ((2. *. uniform ()) -. 1.) *. spread));
    biases = Array.make outputs 0. }

let activate x = x /. (1. +. abs_float x)
let slope y = (1. -. abs_float y) *. (1. -. abs_float y)
let forward input layer = Array.map2 (fun row bias -> activate (dot row input +. bias)) layer.weights layer.biases

(* Adjusts the layers, and returns the gradient of the error with respect to their input. *)
let rec train rate layers input target =
  match layers with
  | [] -> Array.map2 ( -. ) input target
  | layer :: later ->
      let output = forward input layer in
      let deltas = Array.map2 (fun g y -> g *. slope y) (train rate later output target) output in
      let gradient = Array.make (Array.length input) 0. in
      Array.iteri
        (fun i row ->
          let delta = deltas.(i) in
          for j = 0 to Array.length row - 1 do
            gradient.(j) <- gradient.(j) +. (delta *. row.(j));
            row.(j) <- row.(j) -. (rate *. delta *. input.(j))
          done;
          layer.biases.(i) <- layer.biases.(i) -. (rate *. delta))
        layer.weights;
      gradient

let strongest outputs =
  let best = ref 0 in
  Array.iteri (fun i y -> if y > outputs.(!best) then best := i) outputs;
  !best

let arms = 3

let make_sample index =
  let label = index mod arms and radius = uniform () in
  let angle = (float_of_int label *. 2.0944) +. (5. *. radius) +. (0.4 *. uniform ()) in
  { point = [| radius *. cos angle; radius *. sin angle |]; label }

let () =
  let epochs = read_int () in
  let network = List.map (fun (inputs, outputs) -> make_layer inputs outputs) [ (2, 24); (24, 24); (24, arms) ] in
  let samples = List.init 600 make_sample in
  for epoch = 1 to epochs do
    let rate = 0.1 /. (1. +. (float_of_int epoch /. 50.)) in
    List.iter
      (fun { point; label } ->
        ignore (train rate network point (Array.init arms (fun i -> if i = label then 0.8 else -0.8))))
      samples
  done;
  let right = List.filter (fun s -> strongest (List.fold_left forward s.point network) = s.label) samples in
  Printf.printf "%d of %d right, first bias %.6f\n" (List.length right) (List.length samples)
    (List.hd network).biases.(0)
