let area r = 3.14 * r * r
let successor x = x +. 1
let mean a b = (a + b) /. 2.
let remainder = 7.5 mod 2.
let greeting = "Hello, " + "world"
let scaled n = print_int n; n *. 2.
