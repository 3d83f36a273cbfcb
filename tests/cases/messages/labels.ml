let range ~first ~last = last - first
let unknown = range ~first:1 ~until:2
let both f = f ~x:0 ~y:0 + f ~y:0 ~x:0
