(* Natural numbers of any size, as arrays of limbs: digits of pi by a spigot, and a large factorial. *)
module Natural : sig
  type t

  val of_int : int -> t
  val compare : t -> t -> int
  val add : t -> t -> t
  val sub : t -> t -> t
  val scale : int -> t -> t
  val mul : t -> t -> t
  val to_string : t -> string
end = struct
  type t = int array

  let base = 100_000_000

  let trim limbs =
    let size = ref (Array.length limbs) in
    while !size > 0 && limbs.(!size - 1) = 0 do
      decr size
    done;
    if !size = Array.length limbs then limbs else Array.sub limbs 0 !size

  let of_int n = trim [| n mod base; n / base |]
  let limb a i = if i < Array.length a then a.(i) else 0

  let compare a b =
    let rec from i = if i < 0 then 0 else if a.(i) <> b.(i) then compare a.(i) b.(i) else from (i - 1) in
    if Array.length a <> Array.length b then compare (Array.length a) (Array.length b)
    else from (Array.length a - 1)

  let with_carry size column =
    let carry = ref 0 in
    Array.init size (fun i ->
        let sum = column i + !carry in
        carry := sum / base;
        sum mod base)
    |> trim

  let add a b = with_carry (1 + max (Array.length a) (Array.length b)) (fun i -> limb a i + limb b i)
  let scale k a = with_carry (1 + Array.length a) (fun i -> k * limb a i)

  let sub a b =
    let borrow = ref 0 in
    Array.mapi
      (fun i x ->
        let difference = x - limb b i - !borrow in
        borrow := if difference < 0 then 1 else 0;
        difference + (!borrow * base))
      a
    |> trim

  let mul a b =
    let product = Array.make (Array.length a + Array.length b) 0 in
    Array.iteri
      (fun i x ->
        let carry = ref 0 in
        for j = 0 to Array.length b - 1 do
          let sum = product.(i + j) + (x * b.(j)) + !carry in
          product.(i + j) <- sum mod base;
          carry := sum / base
        done;
        product.(i + Array.length b) <- !carry)
      a;
    trim product

  let to_string a =
    match List.rev (Array.to_list a) with
    | [] -> "0"
    | first :: rest -> String.concat "" (string_of_int first :: List.map (Printf.sprintf "%08d") rest)
end

open Natural

(* The quotient of a by b, which is known to be small. *)
let small_quotient a b =
  let rec count n rest = if compare rest b < 0 then n else count (n + 1) (sub rest b) in
  count 0 a

(* Pi lies between (3q + r - s) / t and (4q + r - s) / t; r and s keep the two signs apart. *)
let pi_digits count =
  let digits = Buffer.create count in
  let rec step q r s t k =
    if Buffer.length digits < count then
      let estimate n =
        let top = add (scale n q) r in
        if compare top s < 0 then -n else small_quotient (sub top s) t
      in
      let digit = estimate 3 in
      if digit = estimate 4 then begin
        Buffer.add_string digits (string_of_int digit);
        step (scale 10 q) (scale 10 r) (scale 10 (add s (scale digit t))) t k
      end
      else
        let odd = (2 * k) + 1 in
        step (scale k q) (scale odd (add (scale 2 q) r)) (scale odd s) (scale odd t) (k + 1)
  in
  step (of_int 1) (of_int 0) (of_int 0) (of_int 1) 1;
  Buffer.contents digits

let rec product low high =
  if low = high then of_int low
  else
    let middle = (low + high) / 2 in
    mul (product low middle) (product (middle + 1) high)

let () =
  let n = read_int () in
  let digits = pi_digits n in
  Printf.printf "%s...%s\n" (String.sub digits 0 10) (String.sub digits (n - 10) 10);
  let factorial = to_string (product 1 (25 * n)) in
  let sum = ref 0 in
  String.iter (fun c -> sum := !sum + Char.code c - Char.code '0') factorial;
  Printf.printf "%d digits that add up to %d\n" (String.length factorial) !sum
