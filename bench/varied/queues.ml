(* A discrete-event simulation of a network of service stations, driven by a leftist heap. *)
module type ORDERED = sig
  type t

  val earlier : t -> t -> bool
end

module Heap (Item : ORDERED) = struct
  type t = Empty | Node of int * Item.t * t * t

  let rank = function Empty -> 0 | Node (rank, _, _, _) -> rank
  let node item a b = if rank a >= rank b then Node (rank b + 1, item, a, b) else Node (rank a + 1, item, b, a)

  let rec merge a b =
    match (a, b) with
    | Empty, heap | heap, Empty -> heap
    | Node (_, x, left, right), Node (_, y, _, _) when Item.earlier x y -> node x left (merge right b)
    | _, Node (_, y, left, right) -> node y left (merge a right)

  let add item heap = merge (Node (1, item, Empty, Empty)) heap
  let pop = function Empty -> None | Node (_, item, left, right) -> Some (item, merge left right)
end

type customer = { entered : float; visits : int }
type action = Enter | Arrive of int * customer | Finish of int * customer
type event = { time : float; action : action }

type station = {
  servers : int;
  mean_service : float;
  waiting : customer Queue.t;
  mutable busy : int;
  mutable longest : int;
  mutable worked : float;
}

module Agenda = Heap (struct
  type t = event

  let earlier a b = a.time <= b.time
end)

let state = ref 42

let uniform () =
  state := !state * 48271 mod 2147483647;
  float_of_int !state /. 2147483647.

let exponential mean = -.mean *. log (uniform ())

let stations =
  Array.init 40 (fun i ->
      let servers = 1 + (i mod 4) in
      { servers; mean_service = 6.5 *. float_of_int servers; waiting = Queue.create (); busy = 0; longest = 0;
        worked = 0. })

let any_station () = int_of_float (uniform () *. 40.)
let served = ref 0
let total_stay = ref 0.
let most_visits = ref 0

let begin_service now index customer =
  let station = stations.(index) in
  let duration = exponential station.mean_service in
  station.worked <- station.worked +. duration;
  { time = now +. duration; action = Finish (index, customer) }

let consequences { time; action } =
  match action with
  | Enter ->
      let arrival = { time; action = Arrive (any_station (), { entered = time; visits = 0 }) } in
      [ arrival; { time = time +. exponential 1.; action = Enter } ]
  | Arrive (index, customer) ->
      let station = stations.(index) in
      if station.busy < station.servers then begin
        station.busy <- station.busy + 1;
        [ begin_service time index customer ]
      end
      else begin
        Queue.add customer station.waiting;
        station.longest <- max station.longest (Queue.length station.waiting);
        []
      end
  | Finish (index, customer) ->
      let station = stations.(index) in
      let next =
        match Queue.take_opt station.waiting with
        | Some first -> [ begin_service time index first ]
        | None ->
            station.busy <- station.busy - 1;
            []
      in
      if uniform () < 0.8 then
        { time = time +. 0.5; action = Arrive (any_station (), { customer with visits = customer.visits + 1 }) }
        :: next
      else begin
        incr served;
        total_stay := !total_stay +. time -. customer.entered;
        most_visits := max !most_visits customer.visits;
        next
      end

let () =
  let closing = float_of_int (read_int ()) in
  let rec simulate agenda =
    match Agenda.pop agenda with
    | Some (event, rest) when event.time < closing -> simulate (List.fold_right Agenda.add (consequences event) rest)
    | Some _ | None -> ()
  in
  simulate (Agenda.add { time = 0.; action = Enter } Agenda.Empty);
  Printf.printf "%d served, mean stay %.3f, most visits %d\n" !served (!total_stay /. float_of_int !served) !most_visits;
  Printf.printf "longest queue %d, work %.0f\n"
    (Array.fold_left (fun n s -> max n s.longest) 0 stations)
    (Array.fold_left (fun sum s -> sum +. s.worked) 0. stations)
