(* Float, Stdlib's float functions, and floats to and from text. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let int = string_of_int
let bool = string_of_bool
let option to_text = function None -> "None" | Some x -> "Some " ^ to_text x
let list to_text items = "[" ^ String.concat "; " (List.map to_text items) ^ "]"
let text s = "\"" ^ String.escaped s ^ "\""
(* The sign of a NaN differs between processors. *)
let exact x = if Float.is_nan x then "nan" else Printf.sprintf "%h" x
let rounded x = if Float.is_nan x then "nan" else Printf.sprintf "%.10g" x
let kind x = match classify_float x with FP_normal -> "normal" | FP_subnormal -> "subnormal" | FP_zero -> "zero" | FP_infinite -> "infinite" | FP_nan -> "nan"

let () =
  [ 0.; -0.; 0.5; -0.5; 0.49999999999999994; 2.5; -3.7; 4503599627370497.; 5e-324; max_float; neg_infinity; nan ] |> List.iter (fun x ->
    let both (a, b) = [ a; b ] and apply f = f x in
    show (exact x ^ " " ^ kind x) (list exact) (fun () -> List.map apply Float.[ floor; ceil; round; trunc; abs; neg; succ; pred; sqrt ] @ both (modf x));
    show "frexp" Fun.id (fun () -> let fraction, exponent = frexp x in exact fraction ^ " " ^ int exponent ^ " " ^ exact (ldexp x 3));
    show "tests" (list bool) (fun () -> List.map apply Float.[ is_finite; is_infinite; is_nan; is_integer; sign_bit; equal nan ]);
    show "hash" int (fun () -> Float.hash x);
    [ 0.; -2.; nan ] |> List.iter (fun y ->
      show (int (Float.compare x y)) (list exact) (fun () ->
        List.map (fun f -> f x y) [ min; max; Float.min; Float.max; Float.min_num; Float.max_num; copysign; mod_float; Float.next_after ]
        @ both (Float.min_max x y) @ both (Float.min_max_num x y))));
  [ 0.3; -1.5; 20. ] |> List.iter (fun x ->
    show "libm" (list rounded) (fun () ->
      List.map (fun f -> f x)
        Float.[ exp; exp2; expm1; log; log2; log10; log1p; cbrt; sin; cos; tan; asin; acos; atan; sinh; cosh; tanh; asinh; acosh; atanh; erf; erfc;
                atan2 2.; hypot 2.; pow 2.; fma 3. 0.1 ]));
  show "constants" (list exact) (fun () -> Float.[ pi; epsilon; min_float; zero; one; minus_one; infinity; of_int max_int; div one 3. ]);
  show "to_int" (list int) (fun () -> List.map Float.to_int [ 0.9; -0.9; -2.5; 4e18; 5e18 ])

let () =
  [ ""; "."; "-"; "1"; "-0"; "+1.5"; ".5"; "5."; "1e3"; "1E-3"; "1e"; "1_0.0_1"; " 2"; "2 "; "2\r"; "0x1.8p1"; "0x.8"; "nan"; "-inf"; "infinity"; "1e400"; "1e-400";
    "0.1"; "123456789012345"; "0.000000000000001"; "9007199254740993"; "1.2.3"; "1\000" ]
  |> List.iter (fun s -> show (text s) (option exact) (fun () -> float_of_string_opt s));
  show "float_of_string" exact (fun () -> float_of_string "x");
  show "string_of_float" (list string_of_float) (fun () ->
    [ 0.; -0.; 1.; 0.1; 1e-4; 9.9999999999999e-5; 1e-5; 999999999999.; 999999999999.5; 1e12; 1. /. 3.; 99.9999999999999; 1e100; infinity; nan ]);
  (* The short cuts in the conversions agree with the C library over many sizes. *)
  let digest = ref "" in
  for _ = 1 to 4000 do
    let size = 10. ** float (Random.int 40 - 20) in
    let x = if Random.bool () then Random.float size else float (Random.int 100_000) /. 1024. in
    let precision = Random.int 21 in
    let printed = Printf.sprintf "%.*f %.*g %.*e %s" precision x precision x precision x (string_of_float x) in
    let read_back = List.map (fun s -> exact (float_of_string s)) (String.split_on_char ' ' printed) in
    digest := Digest.string (String.concat printed (!digest :: read_back))
  done;
  show "random conversions" Digest.to_hex (fun () -> !digest)
