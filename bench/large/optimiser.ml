(* The middle of a compiler: random structured programs become control-flow graphs, on which a generic
   data-flow solver finds constants and live variables. Registers are then assigned by graph colouring. *)

module Int_map = Map.Make (Int)
module Int_set = Set.Make (Int)

type operator = Add | Sub | Mul | Xor
type operand = Temp of int | Const of int
type instruction = Move of int * operand | Compute of int * operator * operand * operand | Emit of operand
type exit = Goto of int | Branch of operand * int * int | Return
type block = { body : instruction list; exit : exit }
type graph = block Int_map.t

let successors block = match block.exit with Goto l -> [ l ] | Branch (_, yes, no) -> [ yes; no ] | Return -> []
let calculate operator a b = (match operator with Add -> a + b | Sub -> a - b | Mul -> a * b | Xor -> a lxor b) land 0xFFFF

(* Random programs *)

let seed = ref 99

let random n =
  seed := !seed * 48271 mod 2147483647;
  !seed mod n

let generate ~variables ~depth : graph =
  let graph = ref Int_map.empty and labels = ref 0 and temps = ref variables in
  let fresh counter = incr counter; !counter in
  let define label body exit = graph := Int_map.add label { body; exit } !graph in
  let operand () = if random 3 = 0 then Const (random 4) else Temp (random variables) in
  let instruction _ =
    let target = random variables in
    let a = operand () in
    match random 12 with
    | 0 -> Emit a
    | 1 | 2 | 3 -> Move (target, a)
    | n -> Compute (target, [| Add; Sub; Mul; Xor |].(n mod 4), a, operand ())
  in
  let rec region depth entry exit =
    if depth = 0 then define entry (List.init (1 + random 6) instruction) (Goto exit)
    else begin
      let first = fresh labels in
      let second = fresh labels in
      match random 5 with
      | 0 | 1 ->
        define entry [] (Branch (operand (), first, second));
        region (depth - 1) first exit;
        region (depth - 1) second exit
      | 2 ->
        let counter = fresh temps in
        define entry [ Move (counter, Const 2) ] (Goto first);
        region (depth - 1) first second;
        define second [ Compute (counter, Sub, Temp counter, Const 1) ] (Branch (Temp counter, first, exit))
      | _ ->
        region (depth - 1) entry first;
        region (depth - 1) first second;
        region (depth - 1) second exit
    end
  in
  let start = fresh labels in
  let finish = fresh labels in
  define 0 (List.init variables (fun v -> Move (v, Const v))) (Goto start);
  region depth start finish;
  define finish [ Emit (Temp 0) ] Return;
  !graph

(* A digest of what the program emits. *)
let interpret (graph : graph) =
  let store = Hashtbl.create 64 in
  let read = function Const n -> n | Temp t -> Hashtbl.find store t in
  let step digest = function
    | Move (t, a) -> Hashtbl.replace store t (read a); digest
    | Compute (t, operator, a, b) -> Hashtbl.replace store t (calculate operator (read a) (read b)); digest
    | Emit a -> ((digest * 31) + read a) mod 1_000_003
  in
  let rec run digest label =
    let block = Int_map.find label graph in
    let digest = List.fold_left step digest block.body in
    match block.exit with
    | Goto next -> run digest next
    | Branch (condition, yes, no) -> run digest (if read condition <> 0 then yes else no)
    | Return -> digest
  in
  run 0 0

(* Data flow *)

module type Lattice = sig
  type t
  val equal : t -> t -> bool
  val join : t -> t -> t
end

module Solver (Fact : Lattice) = struct
  (* [flow label fact] gives the facts that reach the label's neighbours. *)
  let solve initial flow =
    let pending = Queue.create () and is_pending = Hashtbl.create 64 in
    let offer facts (label, fact) =
      let known = Int_map.find_opt label facts in
      let joined = match known with Some old -> Fact.join old fact | None -> fact in
      match known with
      | Some old when Fact.equal old joined -> facts
      | _ ->
        if not (Hashtbl.mem is_pending label) then begin
          Hashtbl.add is_pending label ();
          Queue.add label pending
        end;
        Int_map.add label joined facts
    in
    let rec iterate facts =
      match Queue.take_opt pending with
      | None -> facts
      | Some label ->
        Hashtbl.remove is_pending label;
        iterate (List.fold_left offer facts (flow label (Int_map.find label facts)))
    in
    iterate (List.fold_left offer Int_map.empty initial)
end

module Constants = Solver (struct
  type t = int Int_map.t
  let equal = Int_map.equal ( = )
  let join = Int_map.merge (fun _ a b -> if a = b then a else None)
end)

module Liveness = Solver (struct
  type t = Int_set.t
  let equal = Int_set.equal
  let join = Int_set.union
end)

let fold_block known block =
  let substitute known = function
    | Temp t as operand -> ( match Int_map.find_opt t known with Some n -> Const n | None -> operand)
    | constant -> constant
  in
  let move known t = function
    | Const n as value -> (Int_map.add t n known, Move (t, value))
    | value -> (Int_map.remove t known, Move (t, value))
  in
  let fold known = function
    | Emit a -> (known, Emit (substitute known a))
    | Move (t, a) -> move known t (substitute known a)
    | Compute (t, operator, a, b) -> (
      match (operator, substitute known a, substitute known b) with
      | _, Const m, Const n -> move known t (Const (calculate operator m n))
      | Mul, Const 0, _ | Mul, _, Const 0 -> move known t (Const 0)
      | (Add | Sub | Xor), x, Const 0 | (Add | Xor), Const 0, x | Mul, x, Const 1 -> move known t x
      | _, a, b -> (Int_map.remove t known, Compute (t, operator, a, b)))
  in
  let known, body = List.fold_left_map fold known block.body in
  let exit =
    match block.exit with
    | Branch (condition, yes, no) -> (
      match substitute known condition with Const 0 -> Goto no | Const _ -> Goto yes | Temp _ -> block.exit)
    | exit -> exit
  in
  (known, { body; exit })

let propagate_constants (graph : graph) : graph =
  let flow label known =
    let known, block = fold_block known (Int_map.find label graph) in
    List.map (fun next -> (next, known)) (successors block)
  in
  Constants.solve [ (0, Int_map.empty) ] flow |> Int_map.mapi (fun label known -> snd (fold_block known (Int_map.find label graph)))

let use operand live = match operand with Temp t -> Int_set.add t live | Const _ -> live
let target = function Move (t, _) | Compute (t, _, _, _) -> Some t | Emit _ -> None
let is_dead instruction live = match target instruction with Some t -> not (Int_set.mem t live) | None -> false

let live_before instruction live =
  match instruction with
  | _ when is_dead instruction live -> live
  | Move (t, a) -> use a (Int_set.remove t live)
  | Compute (t, _, a, b) -> use a (use b (Int_set.remove t live))
  | Emit a -> use a live

let live_at_exit block live = match block.exit with Branch (condition, _, _) -> use condition live | _ -> live

let live_out (graph : graph) =
  let add_edges label block edges =
    List.fold_left
      (fun edges next -> Int_map.update next (fun known -> Some (label :: Option.value known ~default:[])) edges)
      edges (successors block)
  in
  let predecessors = Int_map.fold add_edges graph Int_map.empty in
  let flow label live =
    let block = Int_map.find label graph in
    let live = List.fold_right live_before block.body (live_at_exit block live) in
    List.map (fun previous -> (previous, live)) (try Int_map.find label predecessors with Not_found -> [])
  in
  Liveness.solve (List.rev_map (fun (label, _) -> (label, Int_set.empty)) (Int_map.bindings graph)) flow

(* Removes dead code, and notes which temporaries are live at the same time. *)
let sweep (graph : graph) =
  let live_out = live_out graph and conflicts = Hashtbl.create 64 in
  let neighbours t = Option.value (Hashtbl.find_opt conflicts t) ~default:Int_set.empty in
  let note t others = Hashtbl.replace conflicts t (Int_set.union others (neighbours t)) in
  let keep instruction (body, live) =
    if is_dead instruction live then (body, live)
    else begin
      Option.iter (fun t -> note t (Int_set.remove t live)) (target instruction);
      (instruction :: body, live_before instruction live)
    end
  in
  let sweep_block label block =
    { block with body = fst (List.fold_right keep block.body ([], live_at_exit block (Int_map.find label live_out))) }
  in
  let swept = Int_map.mapi sweep_block graph in
  List.of_seq (Hashtbl.to_seq conflicts) |> List.iter (fun (t, others) -> Int_set.iter (fun u -> note u (Int_set.singleton t)) others);
  (swept, List.of_seq (Hashtbl.to_seq conflicts))

let colour conflicts =
  let assign colours (t, others) =
    let taken = Int_set.filter_map (fun u -> Int_map.find_opt u colours) others in
    let rec free c = if Int_set.mem c taken then free (c + 1) else c in
    Int_map.add t (free 0) colours
  in
  let by_degree (t, a) (u, b) = compare (Int_set.cardinal b, t) (Int_set.cardinal a, u) in
  List.fold_left assign Int_map.empty (List.sort by_degree conflicts)

let rename colours (graph : graph) : graph =
  let temp t = Int_map.find t colours in
  let operand = function Temp t -> Temp (temp t) | constant -> constant in
  let instruction = function
    | Move (t, a) -> if operand a = Temp (temp t) then None else Some (Move (temp t, operand a))
    | Compute (t, operator, a, b) -> Some (Compute (temp t, operator, operand a, operand b))
    | Emit a -> Some (Emit (operand a))
  in
  let exit = function Branch (condition, yes, no) -> Branch (operand condition, yes, no) | exit -> exit in
  Int_map.map (fun block -> { body = List.filter_map instruction block.body; exit = exit block.exit }) graph

let size graph = Int_map.fold (fun _ block total -> total + 1 + List.length block.body) graph 0

let () =
  Scanf.scanf " %d %d" (fun programs depth ->
      let before = ref 0 and after = ref 0 and registers = ref 0 and digest = ref 0 in
      for i = 1 to programs do
        let original = generate ~variables:(16 + (i mod 32)) ~depth in
        let swept, conflicts = sweep (propagate_constants original) in
        let colours = colour conflicts in
        let final = rename colours swept in
        let result = interpret final in
        assert (result = interpret original);
        before := !before + size original;
        after := !after + size final;
        registers := Int_map.fold (fun _ c most -> max (c + 1) most) colours !registers;
        digest := !digest lxor result
      done;
      Printf.printf "%d instructions became %d, in at most %d registers; digest %d\n" !before !after !registers !digest)
