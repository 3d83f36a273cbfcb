(* The L64X128 generator of Steele and Vigna's LXM family, seeded as OCaml 5 seeds it: the sum of a
   linear congruential generator and xoroshiro128, put through a mixing function. *)

module State = struct
  type t = { mutable increment : int64; mutable linear : int64; mutable x0 : int64; mutable x1 : int64 } [@@abstract]

  let bits64 state =
    let open Int64 in
    let[@inline] fold z = logxor z (shift_right_logical z 32) in
    let[@inline] mix z = mul (fold z) 0xDABA_0B6E_B093_22E3L in
    let[@inline] rotate x bits = logor (shift_left x bits) (shift_right_logical x (64 - bits)) in
    let result = fold (mix (mix (add state.linear state.x0))) in
    let x1 = logxor state.x1 state.x0 in
    state.linear <- add (mul state.linear 0xD134_2543_DE82_EF95L) state.increment;
    state.x0 <- logxor (logxor (rotate state.x0 24) x1) (shift_left x1 16);
    state.x1 <- rotate x1 37;
    result

  (* Seeding *)

  let of_words increment linear x0 x1 =
    { increment = Int64.logor increment 1L; linear; x0 = (if x0 = 0L then 1L else x0); x1 = (if x1 = 0L then 2L else x1) }
  [@@internal]

  let of_bytes s start =
    let word n = Internal_encoding.unsafe_get_int64 s (start + (8 * n)) in
    of_words (word 0) (word 1) (word 2) (word 3)
  [@@internal]

  let[@inline never] make seed =
    let size = 8 * Array.length seed in
    let message = Bytes.create (size + 1) in
    Array.iteri (fun i n -> Internal_encoding.unsafe_set_int64 message (8 * i) (Int64.of_int n)) seed;
    let digest last = Bytes.unsafe_set message size last; Digest.bytes message in
    of_bytes (digest '\001' ^ digest '\002') 0

  external system_seed : unit -> int = "mincc_random_seed" [@@internal]
  let make_self_init () = make [| system_seed (); system_seed () |]
  let copy state = { state with linear = state.linear }

  let split state =
    let increment = bits64 state in
    let linear = bits64 state in
    let x0 = bits64 state in
    of_words increment linear x0 (bits64 state)

  let to_binary_string state =
    let buffer = Buffer.create 37 in
    Buffer.add_string buffer "lxm1:";
    List.iter (Buffer.add_int64_le buffer) [ state.increment; state.linear; state.x0; state.x1 ];
    Buffer.contents buffer

  let of_binary_string s =
    if String.length s = 37 && String.starts_with ~prefix:"lxm1:" s then of_bytes s 5
    else failwith "Random.State.of_binary_string: expected a format compatible with OCaml 5.3.0"

  (* Drawing. A draw is made again if it falls in the last, incomplete multiple of the bound. *)

  let[@inline] draw state = Int64.to_int (bits64 state) [@@internal]
  let bits state = draw state land 0x3FFF_FFFF
  let bits32 state = Int64.to_int32 (bits64 state)
  let bool state = bits64 state < 0L

  let[@inline] below ~mask state bound =
    let rec attempt () =
      let n = draw state land mask in
      let result = n mod bound in
      if n - result > mask - bound + 1 then attempt () else result
    in
    attempt ()
  [@@internal]

  (* The draws are of 30, 31 or 62 bits, whichever is the first to hold [n]. *)
  let mask_for n = if n <= 0x3FFF_FFFF then 0x3FFF_FFFF else if n <= 0x7FFF_FFFF then 0x7FFF_FFFF else max_int [@@internal]

  let int state bound = if bound <= 0 || bound > 0x3FFF_FFFF then invalid_arg "Random.int" else below ~mask:0x3FFF_FFFF state bound
  let full_int state bound = if bound <= 0 then invalid_arg "Random.full_int" else below ~mask:(mask_for bound) state bound

  let rec within next low high = let n = next () in if n < low || n > high then within next low high else n [@@internal]

  let int_in_range state ~min:low ~max:high =
    if low > high then invalid_arg "Random.int_in_range";
    let mask = mask_for (max high (lnot low)) and span = high - low + 1 in
    let sign_extend n = if n land (mask + 1) = 0 then n land mask else n lor lnot mask in
    if span > 0 && span <= mask then low + below ~mask state span else within (fun () -> sign_extend (draw state)) low high

  (* [next] draws from 0 to [largest]. *)
  let rec below64 next largest bound =
    let n = next () in
    let result = Int64.rem n bound in
    if Int64.sub n result > Int64.succ (Int64.sub largest bound) then below64 next largest bound else result
  [@@internal]

  let int64 state bound =
    if bound <= 0L then invalid_arg "Random.int64";
    below64 (fun () -> Int64.shift_right_logical (bits64 state) 1) Int64.max_int bound

  let int32 state bound =
    if bound <= 0l then invalid_arg "Random.int32";
    let next () = Int64.of_int32 (Int32.shift_right_logical (bits32 state) 1) in
    Int64.to_int32 (below64 next 0x7FFF_FFFFL (Int64.of_int32 bound))

  let int32_in_range state ~min:low ~max:high =
    if low > high then invalid_arg "Random.int32_in_range";
    let span = Int32.succ (Int32.sub high low) in
    if span > 0l then Int32.add low (int32 state span) else within (fun () -> bits32 state) low high

  let int64_in_range state ~min:low ~max:high =
    if low > high then invalid_arg "Random.int64_in_range";
    let span = Int64.succ (Int64.sub high low) in
    if span > 0L then Int64.add low (int64 state span) else within (fun () -> bits64 state) low high

  let rec float state bound =
    match Int64.shift_right_logical (bits64 state) 11 with
    | 0L -> float state bound
    | n -> Int64.to_float n *. 0x1p-53 *. bound
end

(* State.make [| 314159265 |] *)
let default =
  { State.increment = 0xAA0047AA8490D7F7L; linear = 0x823ED434F15BE25L; x0 = 0x88C5AE8A97BA9E31L; x1 = 0x58A8EA3793DB4C0CL }
[@@internal]

let get_state () = State.copy default

let set_state { State.increment; linear; x0; x1 } =
  default.State.increment <- increment;
  default.State.linear <- linear;
  default.State.x0 <- x0;
  default.State.x1 <- x1

let full_init seed = set_state (State.make seed)
let init seed = full_init [| seed |]
let self_init () = set_state (State.make_self_init ())
let split () = State.split default

let bits () = State.bits default
let bits32 () = State.bits32 default
let bits64 () = State.bits64 default
let bool () = State.bool default
let int bound = State.int default bound
let full_int bound = State.full_int default bound
let int_in_range ~min ~max = State.int_in_range default ~min ~max
let int32 bound = State.int32 default bound
let int32_in_range ~min ~max = State.int32_in_range default ~min ~max
let int64 bound = State.int64 default bound
let int64_in_range ~min ~max = State.int64_in_range default ~min ~max
let float bound = State.float default bound
