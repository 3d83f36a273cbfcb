type 'a t = 'a lazy_t

exception Undefined = Undefined

let force = force
let force_val = force
let from_val = lazy_of_value
let from_fun f = lazy (f ())
let is_val = is_forced
let map f x = lazy (f (force x))
let map_val f x = if is_val x then from_val (f (force x)) else map f x
