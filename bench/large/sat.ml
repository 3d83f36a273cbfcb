(* A SAT solver that learns from conflicts, with watched literals, activities and restarts. It solves
   random 3-SAT problems near the threshold, and pigeonhole problems. *)

(* Growable arrays *)
module Vec = struct
  type 'a t = { mutable data : 'a array; mutable size : int; dummy : 'a }

  let create dummy = { data = Array.make 4 dummy; size = 0; dummy }
  let length v = v.size
  let get v i = v.data.(i)
  let set v i x = v.data.(i) <- x

  let push v x =
    if v.size = Array.length v.data then begin
      let bigger = Array.make (2 * v.size) v.dummy in
      Array.blit v.data 0 bigger 0 v.size;
      v.data <- bigger
    end;
    v.data.(v.size) <- x;
    v.size <- v.size + 1

  let pop v =
    v.size <- v.size - 1;
    v.data.(v.size)

  let shrink v size = v.size <- size

  let iter f v =
    for i = 0 to v.size - 1 do
      f v.data.(i)
    done
end

(* Variable v has the literals 2v and 2v + 1. *)
let literal variable positive = (2 * variable) + if positive then 0 else 1
let negate lit = lit lxor 1
let variable_of lit = lit lsr 1
let is_positive lit = lit land 1 = 0

type value = True | False | Unassigned
type clause = { lits : int array; learnt : bool; mutable deleted : bool }

type solver = {
  values : value array;
  levels : int array;
  reasons : clause option array;
  activity : float array;
  phase : bool array;
  seen : bool array;
  watches : clause Vec.t array;
  trail : int Vec.t;
  decisions : int Vec.t;
  mutable learnts : clause list;
  mutable head : int;
  mutable bump : float;
  mutable conflicts : int;
}

type outcome = Satisfiable of bool array | Unsatisfiable

exception Conflict of clause

let create n =
  let dummy = { lits = [||]; learnt = false; deleted = true } in
  { values = Array.make n Unassigned;
    levels = Array.make n 0;
    reasons = Array.make n None;
    activity = Array.make n 0.;
    phase = Array.make n false;
    seen = Array.make n false;
    watches = Array.init (2 * n) (fun _ -> Vec.create dummy);
    trail = Vec.create 0;
    decisions = Vec.create 0;
    learnts = [];
    head = 0;
    bump = 1.;
    conflicts = 0 }

let value s lit =
  match s.values.(variable_of lit) with
  | Unassigned -> Unassigned
  | True -> if is_positive lit then True else False
  | False -> if is_positive lit then False else True

let level s = Vec.length s.decisions

let assign s lit reason =
  let v = variable_of lit in
  s.values.(v) <- (if is_positive lit then True else False);
  s.levels.(v) <- level s;
  s.reasons.(v) <- reason;
  Vec.push s.trail lit

let attach s clause =
  Vec.push s.watches.(clause.lits.(0)) clause;
  Vec.push s.watches.(clause.lits.(1)) clause

let swap a i j =
  let x = a.(i) in
  a.(i) <- a.(j);
  a.(j) <- x

let rec find_watch s lits k =
  if k >= Array.length lits then None else if value s lits.(k) <> False then Some k else find_watch s lits (k + 1)

(* Visits the clauses that watch a literal which has become false. *)
let visit s falsified =
  let watchers = s.watches.(falsified) in
  let kept = ref 0 and conflict = ref None in
  let keep clause =
    Vec.set watchers !kept clause;
    incr kept
  in
  watchers
  |> Vec.iter (fun clause ->
         let lits = clause.lits in
         if clause.deleted then ()
         else if Option.is_some !conflict then keep clause
         else begin
           if lits.(0) = falsified then swap lits 0 1;
           if value s lits.(0) = True then keep clause
           else
             match find_watch s lits 2 with
             | Some k ->
               swap lits 1 k;
               Vec.push s.watches.(lits.(1)) clause
             | None ->
               keep clause;
               if value s lits.(0) = False then conflict := Some clause else assign s lits.(0) (Some clause)
         end);
  Vec.shrink watchers !kept;
  Option.iter (fun clause -> raise (Conflict clause)) !conflict

let propagate s =
  while s.head < Vec.length s.trail do
    let lit = Vec.get s.trail s.head in
    s.head <- s.head + 1;
    visit s (negate lit)
  done

let backtrack s target =
  while level s > target do
    let start = Vec.pop s.decisions in
    while Vec.length s.trail > start do
      let lit = Vec.pop s.trail in
      s.values.(variable_of lit) <- Unassigned;
      s.phase.(variable_of lit) <- is_positive lit
    done;
    s.head <- start
  done

let bump s v =
  s.activity.(v) <- s.activity.(v) +. s.bump;
  if s.activity.(v) > 1e100 then begin
    Array.iteri (fun i a -> s.activity.(i) <- a *. 1e-100) s.activity;
    s.bump <- s.bump *. 1e-100
  end

(* Resolves back to the first literal through which every path to the conflict passes. *)
let analyse s conflict =
  let earlier = ref [] and open_paths = ref 0 in
  let mark pivot lit =
    let v = variable_of lit in
    if lit <> pivot && (not s.seen.(v)) && s.levels.(v) > 0 then begin
      s.seen.(v) <- true;
      bump s v;
      if s.levels.(v) = level s then incr open_paths else earlier := lit :: !earlier
    end
  in
  let rec walk index =
    let lit = Vec.get s.trail index in
    let v = variable_of lit in
    if not s.seen.(v) then walk (index - 1)
    else begin
      s.seen.(v) <- false;
      decr open_paths;
      match s.reasons.(v) with
      | Some reason when !open_paths > 0 ->
        Array.iter (mark lit) reason.lits;
        walk (index - 1)
      | _ -> negate lit
    end
  in
  Array.iter (mark (-1)) conflict.lits;
  let asserting = walk (Vec.length s.trail - 1) in
  let is_needed lit =
    match s.reasons.(variable_of lit) with
    | None -> true
    | Some reason -> Array.exists (fun other -> not s.seen.(variable_of other)) reason.lits
  in
  let needed = List.filter is_needed !earlier in
  List.iter (fun lit -> s.seen.(variable_of lit) <- false) !earlier;
  (asserting, List.sort (fun a b -> compare s.levels.(variable_of b) s.levels.(variable_of a)) needed)

let learn s (asserting, others) =
  match others with
  | [] ->
    backtrack s 0;
    assign s asserting None
  | latest :: _ ->
    backtrack s s.levels.(variable_of latest);
    let clause = { lits = Array.of_list (asserting :: others); learnt = true; deleted = false } in
    attach s clause;
    s.learnts <- clause :: s.learnts;
    assign s asserting (Some clause)

let forget_long_clauses s =
  let by_length = List.stable_sort (fun a b -> compare (Array.length a.lits) (Array.length b.lits)) s.learnts in
  let quota = 500 + (s.conflicts / 10) in
  List.iteri (fun i clause -> if i >= quota && clause.learnt then clause.deleted <- true) by_length;
  s.learnts <- List.filter (fun clause -> not clause.deleted) by_length

let most_active s =
  let best = ref None in
  s.values
  |> Array.iteri (fun v value ->
         if value = Unassigned then
           match !best with Some b when s.activity.(b) >= s.activity.(v) -> () | _ -> best := Some v);
  !best

let rec luby i =
  let rec size k = if (1 lsl k) - 1 >= i then k else size (k + 1) in
  let k = size 1 in
  if (1 lsl k) - 1 = i then 1 lsl (k - 1) else luby (i - (1 lsl (k - 1)) + 1)

let solve n clauses =
  let s = create n in
  List.iter (fun lits -> attach s { lits = Array.of_list lits; learnt = false; deleted = false }) clauses;
  let rec search restarts budget =
    match propagate s with
    | exception Conflict clause ->
      s.conflicts <- s.conflicts + 1;
      s.bump <- s.bump /. 0.95;
      if level s = 0 then Unsatisfiable
      else begin
        learn s (analyse s clause);
        search restarts (budget - 1)
      end
    | () when budget <= 0 ->
      backtrack s 0;
      forget_long_clauses s;
      search (restarts + 1) (100 * luby (restarts + 1))
    | () -> (
      match most_active s with
      | None -> Satisfiable (Array.map (fun value -> value = True) s.values)
      | Some v ->
        Vec.push s.decisions (Vec.length s.trail);
        assign s (literal v s.phase.(v)) None;
        search restarts budget)
  in
  let outcome = search 1 100 in
  (outcome, s.conflicts)

(* Problems *)

let seed = ref 2024

let random n =
  seed := !seed * 48271 mod 2147483647;
  !seed mod n

let random_problem n =
  let rec clause chosen =
    if List.length chosen = 3 then chosen
    else
      let lit = random (2 * n) in
      clause (if List.exists (fun other -> variable_of other = variable_of lit) chosen then chosen else lit :: chosen)
  in
  (n, List.init (n * 426 / 100) (fun _ -> clause []))

let pigeonhole holes =
  let range n = List.init n Fun.id in
  let sits pigeon hole = literal ((pigeon * holes) + hole) true in
  let somewhere pigeon = List.map (sits pigeon) (range holes) in
  let apart a b = List.map (fun hole -> [ negate (sits a hole); negate (sits b hole) ]) (range holes) in
  let pigeons = range (holes + 1) in
  (holes * (holes + 1), List.map somewhere pigeons @ List.concat_map (fun a -> List.concat_map (apart a) (range a)) pigeons)

let report name (n, clauses) =
  match solve n clauses with
  | Unsatisfiable, conflicts -> Printf.printf "%s: unsatisfiable after %d conflicts\n" name conflicts
  | Satisfiable model, conflicts ->
    assert (List.for_all (List.exists (fun lit -> model.(variable_of lit) = is_positive lit)) clauses);
    Printf.printf "%s: satisfiable after %d conflicts\n" name conflicts

let () =
  Scanf.scanf " %d %d %d" (fun problems variables holes ->
      for i = 1 to problems do
        report (Printf.sprintf "random %d" i) (random_problem variables)
      done;
      report "pigeons" (pigeonhole holes))
