let factorial n = if n = 0 then 1 else n * factorial (n - 1)
let length = 3
let misspelt = lenght
let member = List.fold_lef
let unqualified = fold_left
let rec even n = n = 0 || odd (n - 1)
let odd n = not (even n)
let ended = (let inner = 1 in inner) + inner
let Capital = 1
let lacking = Gc.stat ()
let whole_module = Marshal.to_string
let dropped = String.lowercase "A"
let course = print_char 65
