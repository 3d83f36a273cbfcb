let add a b = a + b
let too_few = print_int (add 1)
let too_many = add 1 2 3
let unbracketed = print_int add 1 2
let negative = abs -1
let as_tuple = add (1, 2)
let sum (a, b) = a + b
let as_curried = sum 1 2
let precedence n = print_int n - 1
let no_semicolon () =
  print_string "a"
  print_newline ()
let last = 1
print_int last
