(* Int, Int32 and Int64, and reading integers from text. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let int = string_of_int
let bool = string_of_bool
let option to_text = function None -> "None" | Some x -> "Some " ^ to_text x
let list to_text items = "[" ^ String.concat "; " (List.map to_text items) ^ "]"
let text s = "\"" ^ String.escaped s ^ "\""
module type Integer = sig
  type t
  val zero : t
  val one : t
  val minus_one : t
  val max_int : t
  val min_int : t
  val neg : t -> t
  val abs : t -> t
  val succ : t -> t
  val pred : t -> t
  val lognot : t -> t
  val add : t -> t -> t
  val sub : t -> t -> t
  val mul : t -> t -> t
  val div : t -> t -> t
  val rem : t -> t -> t
  val logand : t -> t -> t
  val logor : t -> t -> t
  val logxor : t -> t -> t
  val min : t -> t -> t
  val max : t -> t -> t
  val shift_left : t -> int -> t
  val shift_right : t -> int -> t
  val shift_right_logical : t -> int -> t
  val compare : t -> t -> int
  val equal : t -> t -> bool
  val hash : t -> int
  val to_float : t -> float
  val of_float : float -> t
  val to_string : t -> string
end

module Exercise (I : Integer) = struct
  open I
  let values = [ zero; minus_one; of_float (-1234567.9); max_int; min_int ]

  let () =
    values |> List.iter (fun a ->
      show (to_string a) (list to_string) (fun () ->
        List.map (fun f -> f a) [ neg; abs; succ; pred; lognot ]
        @ List.concat_map (fun count -> [ shift_left a count; shift_right a count; shift_right_logical a count ]) [ 0; 31 ]);
      show "to_float, hash" Fun.id (fun () -> string_of_float (to_float a) ^ " " ^ int (hash a));
      [ add one one; minus_one; min_int ] |> List.iter (fun b ->
        show (int (compare a b) ^ bool (equal a b)) (list to_string) (fun () ->
          List.map (fun f -> f a b) [ add; sub; mul; div; rem; logand; logor; logxor; min; max ])));
    show "div" to_string (fun () -> div one zero);
    show "rem" to_string (fun () -> rem one zero)
end

module Plain = Exercise (Int)
module Narrow = Exercise (Int32)
module Wide = Exercise (Int64)

let () =
  [ 7L; -7L; Int64.min_int; Int64.max_int; 0x1_8000_0001L ] |> List.iter (fun a ->
    let narrow = Int64.to_int32 a in
    show "conversions" (list Int64.to_string) (fun () -> Int64.[ of_int32 narrow; of_int (to_int a); of_int32 (Int32.of_int (to_int a)) ]);
    show "unsigned_to_int" (list (option int)) (fun () -> [ Int64.unsigned_to_int a; Int32.unsigned_to_int narrow ]);
    [ 3L; -3L; 0L ] |> List.iter (fun b ->
      show "unsigned 64" (list Int64.to_string) (fun () -> Int64.[ of_int (unsigned_compare a b); unsigned_div a b; unsigned_rem a b ]);
      let b = Int64.to_int32 b in
      show "unsigned 32" (list Int32.to_string) (fun () -> Int32.[ of_int (unsigned_compare narrow b); unsigned_div narrow b; unsigned_rem narrow b ])));
  show "bits" Fun.id (fun () ->
    Printf.sprintf "%Lx %lx %h %h" (Int64.bits_of_float (-1.1)) (Int32.bits_of_float (-1.1)) (Int64.float_of_bits 1L) (Int32.float_of_bits 0x3F800001l));
  [ ""; "0"; "-0"; "+5"; "-"; " 1"; "1 "; "1\r"; "1_000_"; "_1"; "0x"; "0xfF"; "-0b101"; "0O17"; "0u9"; "09"; "1e3"; "1\000"; "2147483647"; "2147483648";
    "-2147483648"; "0xFFFFFFFF"; "4611686018427387903"; "4611686018427387904"; "-4611686018427387904"; "0x7FFFFFFFFFFFFFFF";
    "9223372036854775808"; "-9223372036854775808"; "0u18446744073709551615"; "18446744073709551616" ]
  |> List.iter (fun s ->
    show (text s) (list Fun.id) (fun () ->
      [ option int (int_of_string_opt s); option Int32.to_string (Int32.of_string_opt s); option Int64.to_string (Int64.of_string_opt s) ]));
  show "int_of_string" int (fun () -> int_of_string "x");
  show "Int32.of_string" Int32.to_string (fun () -> Int32.of_string "x");
  show "Int64.of_string" Int64.to_string (fun () -> Int64.of_string "x");
  show "bool_of_string" bool (fun () -> bool_of_string "true" && bool_of_string_opt "no" = None && bool_of_string "True");
  show "powers of ten" (list int) (fun () -> List.concat_map (fun n -> [ n - 1; -n ]) (List.of_seq (Seq.take 19 (Seq.iterate (( * ) 10) 1))))
