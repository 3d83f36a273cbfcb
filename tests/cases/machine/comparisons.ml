(* Each comparison, on operands in registers, in memory and constant, as a branch, a value and a choice. *)
let digest = ref 0
let note n = digest := (!digest * 31 + n) land 0xffffffffff
let report name = Printf.printf "%s %d\n" name !digest
let floats = [| 0.; -0.; 1.5; -2.; infinity; nan |]
let ints = [| 0; 1; -1; 63; 64; 1 lsl 31; max_int; min_int |]
let note_float x = note (if x <> x then 7 else Int64.to_int (Int64.shift_right (Int64.bits_of_float x) 40))

let[@inline] exercise values constant test pick =
  for i = 0 to Array.length values - 1 do
    for j = 0 to Array.length values - 1 do
      let a = values.(i) and b = values.(j) in
      if test a b then note 1 else (note 2; note 3);
      if not (test values.(i) b) then note 4;
      note (Bool.to_int (test a values.(j)));
      note (Bool.to_int (test a constant) + Bool.to_int (test constant b));
      note (if test a b then i else j);
      note (if test a b then 5 else j);
      note (if test a b then i else 5);
      note_float (if test a b then floats.(2) else 0.25);
      pick (if test a b then a else b);
      pick (if test a b then b else a);
      pick (if not (test a b) then a else b)
    done
  done

let () =
  exercise floats 1.5 (fun (a : float) b -> a = b) note_float;
  exercise ints 0 (fun (a : int) b -> a = b) note;
  exercise ints (1 lsl 31) (fun (a : int) b -> a = b) note;
  report "=";
  exercise floats 1.5 (fun (a : float) b -> a <> b) note_float;
  exercise ints 0 (fun (a : int) b -> a <> b) note;
  exercise ints (1 lsl 31) (fun (a : int) b -> a <> b) note;
  report "<>";
  exercise floats 1.5 (fun (a : float) b -> a < b) note_float;
  exercise ints 0 (fun (a : int) b -> a < b) note;
  exercise ints (1 lsl 31) (fun (a : int) b -> a < b) note;
  report "<";
  exercise floats 1.5 (fun (a : float) b -> a <= b) note_float;
  exercise ints 0 (fun (a : int) b -> a <= b) note;
  exercise ints (1 lsl 31) (fun (a : int) b -> a <= b) note;
  report "<=";
  exercise floats 1.5 (fun (a : float) b -> a > b) note_float;
  exercise ints 0 (fun (a : int) b -> a > b) note;
  exercise ints (1 lsl 31) (fun (a : int) b -> a > b) note;
  report ">";
  exercise floats 1.5 (fun (a : float) b -> a >= b) note_float;
  exercise ints 0 (fun (a : int) b -> a >= b) note;
  exercise ints (1 lsl 31) (fun (a : int) b -> a >= b) note;
  report ">="
