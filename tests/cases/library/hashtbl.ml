(* Hashtbl and its functors: shadowed bindings, growth, and the order of traversals. *)
let show name to_text work =
  print_endline (name ^ " = " ^ try to_text (work ()) with failure -> Printexc.to_string failure)

let int = string_of_int
let bool = string_of_bool
let option to_text = function None -> "None" | Some x -> "Some " ^ to_text x
let list to_text items = "[" ^ String.concat "; " (List.map to_text items) ^ "]"
let pair first second (a, b) = "(" ^ first a ^ ", " ^ second b ^ ")"
let contents key_text table = Hashtbl.fold (fun key n text -> text ^ key_text key ^ ":" ^ int n ^ " ") table ""
let of_words words = Hashtbl.of_seq (Seq.mapi (fun i word -> (word, i)) (List.to_seq words))

let statistics { Hashtbl.num_bindings; num_buckets; max_bucket_length; bucket_histogram } =
  list int ([ num_bindings; num_buckets; max_bucket_length ] @ Array.to_list bucket_histogram)

let () =
  let table = of_words [ "one"; "two"; "three"; "two" ] in
  let look key =
    show "find" int (fun () -> Hashtbl.find table key);
    show "find_opt" (option int) (fun () -> Hashtbl.find_opt table key);
    show "find_all" (list int) (fun () -> Hashtbl.find_all table key);
    show "mem" (pair bool int) (fun () -> (Hashtbl.mem table key, Hashtbl.length table))
  in
  look "two";
  Hashtbl.add table "two" 20;
  Hashtbl.add_seq table (List.to_seq [ ("two", 21); ("four", 4) ]);
  Hashtbl.replace table "two" 22;
  look "two";
  let twin = Hashtbl.copy table in
  for _ = 1 to 4 do Hashtbl.remove table "two"; look "two" done;
  Hashtbl.replace_seq twin (List.to_seq [ ("one", 10); ("five", 5) ]);
  show "copy" (list (contents Fun.id)) (fun () -> [ table; twin ]);
  Hashtbl.filter_map_inplace (fun _ n -> if n mod 2 = 0 then Some (n / 2) else None) twin;
  show "filter_map_inplace" (pair (contents Fun.id) int) (fun () -> (twin, Hashtbl.length twin));
  show "to_seq" (pair (list Fun.id) (list int)) (fun () -> (List.of_seq (Hashtbl.to_seq_keys twin), List.of_seq (Hashtbl.to_seq_values twin)));
  show "rebuild" (contents Fun.id) (fun () -> Hashtbl.rebuild twin)

let () =
  let table = Hashtbl.create 3 in
  let refill () = for i = 1 to 70 do Hashtbl.add table (i mod 50) i done in
  refill ();
  show "grown" (contents int) (fun () -> table);
  show "stats" statistics (fun () -> Hashtbl.stats table);
  Hashtbl.clear table;
  show "clear" statistics (fun () -> Hashtbl.stats table);
  refill ();
  Hashtbl.reset table;
  show "reset" statistics (fun () -> Hashtbl.stats table);
  for i = 1 to 30 do Hashtbl.replace table i i done;
  Hashtbl.iter (fun key n -> print_int key; print_char ' '; if key < 100 then Hashtbl.add table (key + 100) n) table;
  show "growth during iter" (contents int) (fun () -> table)

type shape = Dot | Line of int | Box of { width : float; label : string }

(* A digest of the traversal order after a random run of operations. *)
let churn make_key =
  let table = Hashtbl.create 1 and digest = ref 0 in
  let note n = digest := ((!digest * 31) + n) land 0xFFFF_FFFF in
  for step = 1 to 5000 do
    let key = make_key (Random.int 1500) in
    match Random.int 5 with
    | 0 -> Hashtbl.add table key step
    | 1 | 2 -> Hashtbl.replace table key step
    | 3 -> Hashtbl.remove table key
    | _ -> note (Option.value (Hashtbl.find_opt table key) ~default:0)
  done;
  Hashtbl.iter (fun _ step -> note step) table;
  !digest

let () =
  show "ints" int (fun () -> churn (fun n -> (n - 700) lsl (n mod 50)));
  show "strings" int (fun () -> churn (fun n -> String.make (n mod 11) 'k' ^ int n));
  show "pairs" int (fun () -> churn (fun n -> (n / 40, Char.chr (n mod 40))));
  show "floats" int (fun () -> churn (function 0 -> nan | 1 -> -0. | n -> float (n - 2) /. 8.));
  show "long lists" int (fun () -> churn (fun n -> List.init 12 (fun i -> n lsr i)));
  show "arrays" int (fun () -> churn (fun n -> Array.make (n mod 4) n));
  show "variants" int (fun () -> churn (fun n -> if n < 9 then Dot else if n < 700 then Line n else Box { width = float n; label = "b" }));
  show "hash_param" (list int) (fun () -> Hashtbl.[ hash_param 2 100 [ 1; 2; 3 ]; seeded_hash 3 "a"; seeded_hash_param 10 2 1 (1, (2, 3)) ])

module Caseless = Hashtbl.Make (struct
  type t = string
  let equal a b = String.lowercase_ascii a = String.lowercase_ascii b
  let hash s = -Hashtbl.hash (String.lowercase_ascii s)
end)

module Seeded = Hashtbl.MakeSeeded (Int)

let () =
  let table = Caseless.create 1 in
  List.iteri (fun i word -> Caseless.replace table word i) [ "Ant"; "bee"; "ANT"; "Cat"; "dog"; "BEE" ];
  Caseless.add table "cat" 9;
  Caseless.remove table "DOG";
  show "Make" (list (pair Fun.id int)) (fun () -> List.of_seq (Caseless.to_seq table));
  show "Make.find_all" (list int) (fun () -> Caseless.find table "ant" :: Caseless.find_all table "CAT");
  show "MakeSeeded" (list int) (fun () -> List.of_seq (Seeded.to_seq_keys (Seeded.of_seq (Seq.init 9 (fun i -> (i, ()))))));
  show "random" int (fun () ->
    let table = Hashtbl.create ~random:true 1 in
    for i = 1 to 100 do Hashtbl.add table i i done;
    Hashtbl.find table 42)
