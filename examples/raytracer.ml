(* A ray tracer with shadows, highlights and reflections. It writes a picture in PPM format:

     mincc run raytracer.ml -- 1200 > spheres.ppm

   The argument is the width in pixels. *)

(* Vectors, which also serve as colours *)

type vector = { x : float; y : float; z : float }

let vector x y z = { x; y; z }
let black = vector 0. 0. 0.
let white = vector 1. 1. 1.
let ( +| ) a b = vector (a.x +. b.x) (a.y +. b.y) (a.z +. b.z)
let ( -| ) a b = vector (a.x -. b.x) (a.y -. b.y) (a.z -. b.z)
let ( *| ) k v = vector (k *. v.x) (k *. v.y) (k *. v.z)
let dot a b = (a.x *. b.x) +. (a.y *. b.y) +. (a.z *. b.z)
let normalise v = 1. /. sqrt (dot v v) *| v
let blend fraction a b = ((1. -. fraction) *| a) +| (fraction *| b)

(* The scene *)

type shape = Sphere of { centre : vector; radius : float } | Floor
type paint = Plain of vector | Chequered of vector * vector
type thing = { shape : shape; paint : paint; mirror : float }

let ball x z radius colour mirror = { shape = Sphere { centre = vector x radius z; radius }; paint = Plain colour; mirror }

let scene =
  [ { shape = Floor; paint = Chequered (vector 0.9 0.9 0.85, vector 0.1 0.12 0.2); mirror = 0.2 };
    ball 0. 5.5 1.2 (vector 0.8 0.8 0.8) 0.75;
    ball (-1.9) 4.2 0.7 (vector 0.9 0.1 0.08) 0.15;
    ball 1.7 3.9 0.6 (vector 0.1 0.3 0.9) 0.15;
    ball (-0.3) 2.9 0.3 (vector 0.95 0.7 0.1) 0.3 ]

let eye = vector 0. 1.5 (-1.)
let towards_sun = normalise (vector (-0.6) 1. (-0.7))

(* Geometry *)

type ray = { origin : vector; direction : vector }

(* A ray that leaves a surface must not hit it again through rounding. *)
let ahead distance = if distance > 1e-6 then Some distance else None

let distance_to shape { origin; direction } =
  match shape with
  | Floor -> if direction.y < 0. then ahead (-.origin.y /. direction.y) else None
  | Sphere { centre; radius } ->
    let offset = centre -| origin in
    let closest = dot offset direction in
    let discriminant = (closest *. closest) -. dot offset offset +. (radius *. radius) in
    if discriminant < 0. then None else ahead (closest -. sqrt discriminant)

let first_hit ray =
  let nearer best thing =
    match (distance_to thing.shape ray, best) with
    | None, _ -> best
    | Some distance, Some (nearest, _) when nearest <= distance -> best
    | Some distance, _ -> Some (distance, thing)
  in
  List.fold_left nearer None scene

let normal_at point = function Floor -> vector 0. 1. 0. | Sphere { centre; _ } -> normalise (point -| centre)

(* Light *)

let colour_at point = function
  | Plain colour -> colour
  | Chequered (even, odd) -> if truncate (floor point.x +. floor point.z) land 1 = 0 then even else odd

let sky direction = blend (sqrt (max 0. direction.y)) (vector 0.85 0.9 1.) (vector 0.15 0.35 0.85)

let lit colour point normal reflected =
  let ambient = 0.15 *| colour in
  match first_hit { origin = point; direction = towards_sun } with
  | Some _ -> ambient
  | None ->
    let diffuse = 0.85 *. max 0. (dot normal towards_sun) in
    let highlight = max 0. (dot reflected towards_sun) ** 60. in
    ambient +| (diffuse *| colour) +| (highlight *| white)

let rec trace bounces ray =
  match first_hit ray with
  | None -> sky ray.direction
  | Some (distance, thing) ->
    let point = ray.origin +| (distance *| ray.direction) in
    let normal = normal_at point thing.shape in
    let direction = ray.direction -| (2. *. dot ray.direction normal *| normal) in
    let own = lit (colour_at point thing.paint) point normal direction in
    if bounces = 0 then own else blend thing.mirror own (trace (bounces - 1) { origin = point; direction })

(* The picture *)

let pixel width column row =
  let sample sum (right, down) =
    let across = (float column +. right) /. float width and below = (float row +. down) /. float width in
    sum +| trace 5 { origin = eye; direction = normalise (vector (across -. 0.5) (0.22 -. below) 0.85) }
  in
  0.25 *| List.fold_left sample black [ (0.125, 0.375); (0.375, 0.875); (0.625, 0.125); (0.875, 0.625) ]

(* The square root roughly undoes a screen's gamma. *)
let write_channel intensity = output_byte stdout (truncate (255. *. sqrt (min 1. intensity)))

let () =
  let width = if Array.length Sys.argv > 1 then int_of_string Sys.argv.(1) else 96 in
  let height = width * 5 / 8 in
  Printf.printf "P6\n%d %d\n255\n" width height;
  for row = 0 to height - 1 do
    for column = 0 to width - 1 do
      let colour = pixel width column row in
      List.iter write_channel [ colour.x; colour.y; colour.z ]
    done
  done
