exception Finally_raised of exn

external id : 'a -> 'a = "%identity"
let const x _ = x
let compose f g x = f (g x)
let flip f x y = f y x
let negate holds x = not (holds x)

let protect ~finally work =
  let finish () : unit = try finally () with failure -> raise (Finally_raised failure) in
  match work () with
  | result -> finish (); result
  | exception failure -> finish (); reraise failure
