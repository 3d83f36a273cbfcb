(* An image pipeline: triangles are rasterised with a depth buffer, and the picture is blurred, searched
   for edges, split into regions, reduced to a palette, transformed by blocks and checksummed. *)

module Image = struct
  type 'a t = { width : int; height : int; pixels : 'a array }

  let make width height value = { width; height; pixels = Array.make (width * height) value }
  let init width height f = { width; height; pixels = Array.init (width * height) (fun i -> f (i mod width) (i / width)) }
  let get image x y = image.pixels.((y * image.width) + x)
  let set image x y value = image.pixels.((y * image.width) + x) <- value
  let clamp low high v = max low (min high v)
  let get_clamped image x y = get image (clamp 0 (image.width - 1) x) (clamp 0 (image.height - 1) y)
  let contains image x y = x >= 0 && y >= 0 && x < image.width && y < image.height
  let map f image = { image with pixels = Array.map f image.pixels }
  let mapi f image = init image.width image.height f
  let fold f initial image = Array.fold_left f initial image.pixels

  let iteri f image =
    for y = 0 to image.height - 1 do
      for x = 0 to image.width - 1 do
        f x y (get image x y)
      done
    done
end

type colour = { r : float; g : float; b : float }

let black = { r = 0.; g = 0.; b = 0. }
let add p q = { r = p.r +. q.r; g = p.g +. q.g; b = p.b +. q.b }
let scale k p = { r = k *. p.r; g = k *. p.g; b = k *. p.b }
let subtract p q = add p (scale (-1.) q)
let magnitude p = (p.r *. p.r) +. (p.g *. p.g) +. (p.b *. p.b)
let luminance p = (0.299 *. p.r) +. (0.587 *. p.g) +. (0.114 *. p.b)

(* Rasterising *)

type vertex = { x : float; y : float; depth : float; tint : colour }

let seed = ref 5

let random () =
  seed := !seed * 48271 mod 2147483647;
  float !seed /. 2147483647.

let random_colour () =
  let r = random () in
  let g = random () in
  { r; g; b = random () }

let random_triangle size =
  let centre_x = random () *. size in
  let centre_y = random () *. size in
  let base = random_colour () in
  let vertex () =
    let x = centre_x +. ((random () -. 0.5) *. size /. 2.) in
    let y = centre_y +. ((random () -. 0.5) *. size /. 2.) in
    let depth = random () in
    { x; y; depth; tint = add (scale 0.8 base) (scale 0.2 (random_colour ())) }
  in
  let a = vertex () in
  let b = vertex () in
  (a, b, vertex ())

let edge a b x y = ((b.x -. a.x) *. (y -. a.y)) -. ((b.y -. a.y) *. (x -. a.x))

let draw canvas depths (a, b, c) =
  let area = edge a b c.x c.y in
  let extent coordinate limit =
    let values = List.map coordinate [ a; b; c ] in
    (max 0 (truncate (List.fold_left min infinity values)), min (limit - 1) (truncate (List.fold_left max 0. values)))
  in
  let left, right = extent (fun v -> v.x) canvas.Image.width in
  let top, bottom = extent (fun v -> v.y) canvas.Image.height in
  for y = top to bottom do
    for x = left to right do
      let weight p q = edge p q (float x) (float y) /. area in
      let u = weight b c and v = weight c a and w = weight a b in
      if u >= 0. && v >= 0. && w >= 0. then begin
        let depth = (u *. a.depth) +. (v *. b.depth) +. (w *. c.depth) in
        if depth < Image.get depths x y then begin
          Image.set depths x y depth;
          Image.set canvas x y (add (scale u a.tint) (add (scale v b.tint) (scale w c.tint)))
        end
      end
    done
  done

let render size triangles =
  let canvas = Image.make size size black and depths = Image.make size size infinity in
  for _ = 1 to triangles do
    draw canvas depths (random_triangle (float size))
  done;
  canvas

(* Filters *)

let convolve ~zero ~add ~scale kernel image =
  image
  |> Image.mapi (fun x y ->
         List.fold_left (fun sum (dx, dy, weight) -> add sum (scale weight (Image.get_clamped image (x + dx) (y + dy)))) zero kernel)

let transpose kernel = List.map (fun (dx, dy, weight) -> (dy, dx, weight)) kernel

let blur image =
  let row = List.mapi (fun i weight -> (i - 2, 0, weight /. 16.)) [ 1.; 4.; 6.; 4.; 1. ] in
  let pass = convolve ~zero:black ~add ~scale in
  image |> pass row |> pass (transpose row)

let edges grey =
  let sobel = [ (-1, -1, -1.); (-1, 0, -2.); (-1, 1, -1.); (1, -1, 1.); (1, 0, 2.); (1, 1, 1.) ] in
  let gradient kernel = convolve ~zero:0. ~add:( +. ) ~scale:( *. ) kernel grey in
  let across = gradient sobel and down = gradient (transpose sobel) in
  grey
  |> Image.mapi (fun x y ->
         let dx = Image.get across x y and dy = Image.get down x y in
         sqrt ((dx *. dx) +. (dy *. dy)) > 0.08)

(* The areas of the regions between the edges, largest first, by union-find. *)
let regions is_edge =
  let width = is_edge.Image.width in
  let parent = Array.init (width * is_edge.Image.height) Fun.id in
  let rec find i =
    if parent.(i) = i then i
    else begin
      let root = find parent.(i) in
      parent.(i) <- root;
      root
    end
  in
  is_edge
  |> Image.iteri (fun x y on_edge ->
         if not on_edge then
           [ (x - 1, y); (x, y - 1) ]
           |> List.iter (fun (nx, ny) ->
                  if Image.contains is_edge nx ny && not (Image.get is_edge nx ny) then
                    parent.(find ((y * width) + x)) <- find ((ny * width) + nx)));
  let areas = Array.make (Array.length parent) 0 in
  is_edge
  |> Image.iteri (fun x y on_edge ->
         let root = find ((y * width) + x) in
         if not on_edge then areas.(root) <- areas.(root) + 1);
  Array.to_list areas |> List.filter (fun area -> area > 0) |> List.sort (fun a b -> b - a)

(* A palette by k-means, and error diffusion *)

let nearest palette colour =
  let best = ref 0 and least = ref infinity in
  palette
  |> Array.iteri (fun i candidate ->
         let distance = magnitude (subtract colour candidate) in
         if distance < !least then begin
           best := i;
           least := distance
         end);
  !best

let rec refine rounds image palette =
  if rounds = 0 then palette
  else begin
    let clusters = Array.make (Array.length palette) (black, 0) in
    image
    |> Image.iteri (fun _ _ colour ->
           let i = nearest palette colour in
           let sum, count = clusters.(i) in
           clusters.(i) <- (add sum colour, count + 1));
    let centre old (sum, count) = if count = 0 then old else scale (1. /. float count) sum in
    refine (rounds - 1) image (Array.map2 centre palette clusters)
  end

let dither palette image =
  let work = Image.map Fun.id image and indices = Bytes.create (Array.length image.Image.pixels) in
  work
  |> Image.iteri (fun x y colour ->
         let i = nearest palette colour in
         let error = subtract colour palette.(i) in
         let spread dx dy share =
           if Image.contains work (x + dx) (y + dy) then
             Image.set work (x + dx) (y + dy) (add (Image.get work (x + dx) (y + dy)) (scale (share /. 18.) error))
         in
         Bytes.set indices ((y * work.width) + x) (Char.chr i);
         spread 1 0 7.;
         spread (-1) 1 3.;
         spread 0 1 5.;
         spread 1 1 1.);
  indices

(* How many coefficients of an 8 x 8 cosine transform survive quantisation *)

let basis = Array.init 8 (fun u -> Array.init 8 (fun x -> cos (float ((2 * x) + 1) *. float u *. Float.pi /. 16.) /. 2.))

let transform_rows block =
  Array.init 8 (fun u ->
      Array.init 8 (fun y ->
          let sum = ref 0. in
          for x = 0 to 7 do
            sum := !sum +. (basis.(u).(x) *. block.(y).(x))
          done;
          !sum))

let coefficients grey =
  let count = ref 0 in
  for top = 0 to (grey.Image.height / 8) - 1 do
    for left = 0 to (grey.Image.width / 8) - 1 do
      Array.init 8 (fun y -> Array.init 8 (fun x -> 255. *. Image.get grey ((8 * left) + x) ((8 * top) + y)))
      |> transform_rows |> transform_rows
      |> Array.iteri (fun v -> Array.iteri (fun u c -> if Float.abs c > float (4 + u + v) then incr count))
    done
  done;
  !count

let crc_table =
  let step c = if Int32.logand c 1l = 1l then Int32.logxor 0xEDB88320l (Int32.shift_right_logical c 1) else Int32.shift_right_logical c 1 in
  let rec repeat n c = if n = 0 then c else repeat (n - 1) (step c) in
  Array.init 256 (fun byte -> repeat 8 (Int32.of_int byte))

let crc bytes =
  let update crc c = Int32.logxor crc_table.(Int32.to_int crc lxor Char.code c land 255) (Int32.shift_right_logical crc 8) in
  Int32.lognot (Bytes.fold_left update (-1l) bytes)

let () =
  Scanf.scanf " %d %d" (fun size frames ->
      for frame = 1 to frames do
        let picture = blur (render size 150) in
        let grey = Image.map luminance picture in
        let areas = regions (edges grey) in
        let palette = refine 3 picture (Array.init 12 (fun _ -> random_colour ())) in
        Printf.printf "frame %d: brightness %.4f, %d regions, largest %d, %d coefficients, crc %08lx\n" frame
          (Image.fold ( +. ) 0. grey /. float (size * size))
          (List.length areas) (List.hd areas) (coefficients grey)
          (crc (dither palette picture))
      done)
