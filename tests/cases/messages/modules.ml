module Lacking : sig val zero : int end = struct end
module Narrow : sig val identity : 'a -> 'a end = struct let identity x = x + 0 end
module Reordered : sig type t = A | B end = struct type t = B | A end
module Unordered = Set.Make (struct type t = int end)
module Sealed : sig type t val zero : t end = struct type t = int let zero = 0 end
let revealed = Sealed.zero + 1
let escaping = let module Local = struct type t = T end in Local.T
