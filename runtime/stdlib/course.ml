(* Names that MinCaml courses rely on and OCaml lacks. Every program sees them. *)

let create_array length x = Array.make length x
let print_byte byte = output_byte stdout byte
let prerr_byte byte = output_byte stderr byte
external fless : float -> float -> bool = "%less"
external fequal : float -> float -> bool = "%equal"
external fneg : float -> float = "%neg"
external fabs : float -> float = "%abs"
external xor : bool -> bool -> bool = "%not_equal"
let fispos x = x > 0.
let fisneg x = x < 0.
let fiszero x = x = 0.
let fsqr x = x *. x
let fhalf x = x *. 0.5
