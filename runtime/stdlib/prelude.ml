(* What the compiler's own output calls: predefined exceptions, lazy values, and the pieces from which
   it derives comparison and hashing. Derived functions come after this file, so nothing here may use
   one: it compares only numbers. *)

exception Not_found
exception Failure of string
exception Invalid_argument of string
exception Division_by_zero
exception End_of_file
exception Sys_error of string
exception Match_failure of (string * int * int)
exception Assert_failure of (string * int * int)
exception Stack_overflow
exception Out_of_memory
exception Undefined [@@internal]

let division_by_zero = Division_by_zero
let out_of_bounds = Invalid_argument "index out of bounds"

module Primitive = struct
  external raise : exn -> 'a = "%raise"
  external reraise : exn -> 'a = "%reraise"
  external placeholder : unit -> 'a = "%default"
  external same : 'a -> 'a -> bool = "%same"
  external ( = ) : 'a -> 'a -> bool = "%equal"
  external ( <> ) : 'a -> 'a -> bool = "%not_equal"
  external below : 'a -> 'a -> bool = "%unsigned_less"
  external ( < ) : 'a -> 'a -> bool = "%less"
  external ( > ) : 'a -> 'a -> bool = "%greater"
  external ( && ) : bool -> bool -> bool = "%and_also"
  external ( || ) : bool -> bool -> bool = "%or_else"
  external ( + ) : int -> int -> int = "%add"
  external ( - ) : 'a -> 'a -> 'a = "%sub"
  external ( * ) : 'a -> 'a -> 'a = "%mul"
  external ( land ) : 'a -> 'a -> 'a = "%and"
  external ( lor ) : 'a -> 'a -> 'a = "%or"
  external ( lxor ) : 'a -> 'a -> 'a = "%xor"
  external ( lsl ) : 'a -> int -> 'a = "%shift_left"
  external ( lsr ) : 'a -> int -> 'a = "%shift_right_logical"
  external ( asr ) : 'a -> int -> 'a = "%shift_right"
  external retyped : 'a -> 'b = "%identity"
  external widen : int -> int64 = "%int64_of_int"
  external narrow : 'a -> int = "%int_of_int64"
  external bits : float -> int64 = "%bits_of_float"
  external create : int -> 'a = "%create"
  external length : 'a -> int = "%length"
  external get : 'a array -> int -> 'a = "%unsafe_get"
  external set : 'a array -> int -> 'a -> unit = "%unsafe_set"
  external word : string -> int -> int64 = "%get64"
end [@@internal]

open Primitive

(* Cells *)

type 'a cell = { mutable held : 'a } [@@internal]

let exit_hook = { held = (fun () -> ()) }
let run_exit_hook () = exit_hook.held ()

let last_stamp = { held = 0 }
let new_stamp () = last_stamp.held <- last_stamp.held + 1; last_stamp.held

let not_run_yet () = { held = -1 }

let run_once outcome action =
  if outcome.held < 0 then outcome.held <- (if action () then 1 else 0);
  outcome.held = 1

(* Lazy values. The thunk is null once the value is there. *)

type +'a lazy_t = { mutable thunk : unit -> 'a; mutable value : 'a } [@@abstract]

let lazy_of_value value = { thunk = placeholder (); value }
let is_forced suspension = same suspension.thunk (placeholder ())

let run_thunk suspension =
  let thunk = suspension.thunk in
  suspension.thunk <- (fun () -> raise Undefined);
  match thunk () with
  | value -> suspension.value <- value; suspension.thunk <- placeholder (); value
  | exception failure -> suspension.thunk <- (fun () -> raise failure); reraise failure

let[@inline] force suspension = if is_forced suspension then suspension.value else run_thunk suspension

(* The text of an exception, which a derived function leaves with the runtime *)

external exception_text : exn -> string = "%exception_text"
external described_length : unit -> int = "mincc_text_length"
external move_described : string -> int -> unit = "mincc_move_text"

let described_text () = let text = create (described_length ()) in move_described text 0; text

(* Arrays of ints, as C wants them *)

let plain_copy numbers =
  let copy = create (length numbers) in
  for i = 0 to length numbers - 1 do set copy i (widen (get numbers i)) done;
  copy

let copy_back copy numbers = for i = 0 to length numbers - 1 do set numbers i (narrow (get copy i)) done

(* Comparison. Strings are read a word at a time; one to eight zeros fill the last. *)

let[@inline] compare_scalars a b = (retyped (a > b) : int) - (retyped (a < b) : int)
let[@inline] order_floats (a : float) b = if a < b then -1 else if a > b then 1 else if a = b then 0 else 2

let[@inline] compare_floats (a : float) b =
  if a < b then -1 else if a > b then 1 else compare_scalars (a = a) (b = b)

let compare_functions () = raise (Invalid_argument "compare: functional value")

external compare_long_strings : string -> string -> int = "mincc_compare_strings"

let[@inline never] equal_after_first_word a b =
  let rec from i = word a i = word b i && (length a - i < 9 || from (i + 8)) in
  if length a < 64 then from 8 else compare_long_strings a b = 0

let[@inline] equal_strings a b =
  word a 0 = word b 0 && length a = length b && (length a < 9 || equal_after_first_word a b)

(* The first byte of a word is its lowest. The mask keeps the bytes up to the first that differs. *)
let[@inline] compare_different_words x y =
  let mask = ((x lxor y) lxor ((x lxor y) - 1L) land 0x0101_0101_0101_0101L) * 255L in
  if below (x land mask) (y land mask) then -1 else 1

let compare_strings a b =
  let rec from i =
    if word a i <> word b i then compare_different_words (word a i) (word b i)
    else if length a - i < 9 || length b - i < 9 then compare_scalars (length a) (length b)
    else if i < 32 then from (i + 8)
    else compare_long_strings a b in
  from 0

(* Hashing: MurmurHash3 on 32 bits. Higher bits hold rubbish until they are cleared. *)

let[@inline] low_half n = n land 0xffff_ffff
let[@inline] rotate n count = let n = low_half n in (n lsl count) lor (n lsr (32 - count))

let[@inline] mix_word hash word =
  rotate (hash lxor (rotate (word * 0xcc9e2d51) 15 * 0x1b873593)) 13 * 5 + 0xe6546b64

let[@inline] finish_hash hash =
  let[@inline] fold n count = let n = low_half n in n lxor (n lsr count) in
  fold (fold (fold hash 16 * 0x85ebca6b) 13 * 0xc2b2ae35) 16 land 0x3fff_ffff

let[@inline] mix_int hash n = mix_word hash ((2 * n + 1) lxor (n asr 31) lxor (n asr 62))
let mix_int32 hash (n : int32) = mix_word hash (narrow n)
let mix_int64 hash (n : int64) = mix_word hash (narrow (n lxor (n lsr 32)))
let[@inline] mix_halves hash (word : int64) = mix_word (mix_word hash (narrow word)) (narrow (word lsr 32))
let mix_float hash x = mix_halves hash (if x = 0.0 then 0L else if x = x then bits x else 0x7ff0_0000_0000_0001L)

external mix_bytes : int -> string -> int = "mincc_mix_string"
let[@inline] mix_string hash text = mix_bytes hash text

(* Hashing skips a field of this type, so that a set, which is a map to nothing, hashes as OCaml's does. *)
type nothing = Nothing [@@internal]

(* A breadth-first walk, which stops after [leaves] numbers and strings and admits only [room] parts. *)
type hash_state = {
  mutable hash : int;
  mutable leaves : int;
  mutable room : int;
  mutable next_parts : (unit -> unit) list;
  mutable later_parts : (unit -> unit) list;  (* last first *)
} [@@internal]

let start_hash leaves room hash =
  let room = if room < 0 || room > 256 then 256 else if room = 0 then 1 else room in
  { hash; leaves; room; next_parts = []; later_parts = [] }

let hash_so_far state = state.hash
let count_leaf state hash = state.hash <- hash; state.leaves <- state.leaves - 1
let mix_header state header = state.hash <- mix_word state.hash header
let[@inline] admit_part state = state.room <- state.room - 1; state.room > -1 && state.leaves > 0
let[@inline] queue_is_empty state = state.next_parts = [] && state.later_parts = []
let enqueue_part state visit = state.later_parts <- visit :: state.later_parts

let rec drain_hash state =
  let rec reversed onto = function [] -> onto | visit :: rest -> reversed (visit :: onto) rest in
  match state.next_parts with
  | visit :: rest when state.leaves > 0 -> state.next_parts <- rest; visit (); drain_hash state
  | _ when state.leaves < 1 || state.later_parts = [] -> state.hash
  | _ -> state.next_parts <- reversed [] state.later_parts; state.later_parts <- []; drain_hash state

let visit_elements state visit array =
  mix_header state (length array * 1024);
  let rec from i = if i < length array && state.room > 0 && state.leaves > 0 then (visit (get array i); from (i + 1)) in
  from 0

let visit_floats state array =
  if length array = 0 then mix_header state 0;
  let rec from i =
    if i < length array && state.leaves > 0 then (count_leaf state (mix_float state.hash (get array i)); from (i + 1)) in
  from 0

let end_of_prelude = ()
