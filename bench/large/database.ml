(* A relational database in memory: a JSON loader, a query planner, and hash joins, grouping and sorting
   over rows of dynamically typed values. *)

module String_map = Map.Make (String)

type value = Null | Bool of bool | Int of int | Float of float | Text of string
type json = Atom of value | Array of json list | Object of (string * json) list

(* JSON *)

let value_to_string = function
  | Null -> "null"
  | Bool b -> string_of_bool b
  | Int n -> string_of_int n
  | Float x -> Printf.sprintf "%.2f" x
  | Text s -> "\"" ^ String.escaped s ^ "\""

let rec write buffer json =
  let separated write_one items =
    List.iteri
      (fun i item ->
        if i > 0 then Buffer.add_string buffer ", ";
        write_one item)
      items
  in
  match json with
  | Atom value -> Buffer.add_string buffer (value_to_string value)
  | Array items ->
    Buffer.add_char buffer '[';
    separated (write buffer) items;
    Buffer.add_char buffer ']'
  | Object fields ->
    Buffer.add_char buffer '{';
    separated (fun (name, field) -> Printf.bprintf buffer "%S: %a" name write field) fields;
    Buffer.add_string buffer "}\n"

exception Syntax of int * string

let parse text =
  let position = ref 0 in
  let peek () = if !position < String.length text then Some text.[!position] else None in
  let rec skip_while wanted =
    match peek () with
    | Some c when wanted c ->
      incr position;
      skip_while wanted
    | _ -> ()
  in
  let span wanted =
    let start = !position in
    skip_while wanted;
    String.sub text start (!position - start)
  in
  let next () =
    skip_while (fun c -> c = ' ' || c = '\n');
    peek ()
  in
  let accept c = next () = Some c && (incr position; true) in
  let expect c = if not (accept c) then raise (Syntax (!position, Printf.sprintf "expected %c" c)) in
  let quoted () =
    expect '"';
    let contents = span (fun c -> c <> '"') in
    expect '"';
    contents
  in
  let sequence item closing =
    let rec more items =
      let items = item () :: items in
      if accept ',' then more items else (expect closing; List.rev items)
    in
    if accept closing then [] else more []
  in
  let rec json () =
    match next () with
    | Some '[' -> incr position; Array (sequence json ']')
    | Some '{' -> incr position; Object (sequence field '}')
    | Some '"' -> Atom (Text (quoted ()))
    | Some ('-' | '0' .. '9') ->
      let digits = span (function '-' | '.' | '0' .. '9' -> true | _ -> false) in
      Atom (if String.contains digits '.' then Float (float_of_string digits) else Int (int_of_string digits))
    | _ -> (
      match span (fun c -> c >= 'a' && c <= 'z') with
      | "null" -> Atom Null
      | "true" -> Atom (Bool true)
      | "false" -> Atom (Bool false)
      | word -> raise (Syntax (!position, "unexpected " ^ word)))
  and field () =
    let name = quoted () in
    expect ':';
    (name, json ())
  in
  json ()

(* Queries *)

type table = { columns : string list; rows : value array list }
type operator = Plus | Times | Equal | Less | And
type expression = Column of string | Constant of value | Binary of operator * expression * expression
type aggregate = Count | Sum of expression | Maximum of expression

type query =
  | Scan of string
  | Where of expression * query
  | Join of string * query * query
  | Group of string list * (string * aggregate) list * query
  | Order of expression list * query
  | Limit of int * query

let table_of_json = function
  | Array (Object first :: _ as records) ->
    let columns = List.map fst first in
    let cell fields name = match List.assoc_opt name fields with Some (Atom value) -> value | _ -> Null in
    let row = function Object fields -> Some (Array.of_list (List.map (cell fields) columns)) | _ -> None in
    { columns; rows = List.filter_map row records }
  | _ -> { columns = []; rows = [] }

let index_of name columns =
  let rec search i = function
    | [] -> failwith ("no column " ^ name)
    | column :: rest -> if column = name then i else search (i + 1) rest
  in
  search 0 columns

let rec apply operator a b =
  match (operator, a, b) with
  | _, Null, _ | _, _, Null -> Null
  | _, Int m, Float _ -> apply operator (Float (float m)) b
  | _, Float _, Int n -> apply operator a (Float (float n))
  | Plus, Int m, Int n -> Int (m + n)
  | Plus, Float x, Float y -> Float (x +. y)
  | Times, Int m, Int n -> Int (m * n)
  | Times, Float x, Float y -> Float (x *. y)
  | Equal, _, _ -> Bool (a = b)
  | Less, _, _ -> Bool (a < b)
  | And, Bool p, Bool q -> Bool (p && q)
  | _ -> invalid_arg "apply"

(* An expression becomes a closure once, and is then run on each row. *)
let rec compile columns = function
  | Constant value -> fun _ -> value
  | Column name ->
    let i = index_of name columns in
    fun row -> row.(i)
  | Binary (operator, left, right) ->
    let left = compile columns left and right = compile columns right in
    fun row -> apply operator (left row) (right row)

let join key left right =
  let left_key = index_of key left.columns and right_key = index_of key right.columns in
  let index = Hashtbl.create 64 in
  List.iter (fun row -> Hashtbl.add index row.(right_key) row) right.rows;
  let matches row = List.map (Array.append row) (Hashtbl.find_all index row.(left_key)) in
  { columns = left.columns @ right.columns; rows = List.concat_map matches left.rows }

let group keys aggregates { columns; rows } =
  let key_parts = List.map (fun name -> compile columns (Column name)) keys in
  let groups = Hashtbl.create 64 in
  rows
  |> List.iter (fun row ->
         let key = List.map (fun part -> part row) key_parts in
         Hashtbl.replace groups key (row :: (try Hashtbl.find groups key with Not_found -> [])));
  let present expression =
    let evaluate = compile columns expression in
    fun members -> List.rev_map evaluate members |> List.filter (( <> ) Null)
  in
  let summariser = function
    | Count -> fun members -> Int (List.length members)
    | Sum e -> let values = present e in fun members -> List.fold_left (apply Plus) (Int 0) (values members)
    | Maximum e -> let values = present e in fun members -> List.fold_left max Null (values members)
  in
  let summarisers = List.map (fun (_, aggregate) -> summariser aggregate) aggregates in
  let summary key members = Array.of_list (key @ List.map (fun summarise -> summarise members) summarisers) in
  { columns = keys @ List.map fst aggregates; rows = Hashtbl.fold (fun key members rest -> summary key members :: rest) groups [] }

let rec execute database = function
  | Scan name -> String_map.find name database
  | Where (condition, source) ->
    let table = execute database source in
    let holds = compile table.columns condition in
    { table with rows = List.filter (fun row -> holds row = Bool true) table.rows }
  | Join (key, left, right) -> join key (execute database left) (execute database right)
  | Group (keys, aggregates, source) -> group keys aggregates (execute database source)
  | Order (keys, source) ->
    let table = execute database source in
    let keys = List.map (compile table.columns) keys in
    let keyed = List.rev_map (fun row -> (List.map (fun key -> key row) keys, row)) table.rows in
    { table with rows = List.rev_map snd (List.sort compare keyed) }
  | Limit (count, source) ->
    let table = execute database source in
    { table with rows = List.filteri (fun i _ -> i < count) table.rows }

(* The planner moves each condition as near to the tables as it can go. *)

let rec mentions = function Column name -> [ name ] | Constant _ -> [] | Binary (_, a, b) -> mentions a @ mentions b

let rec columns_of database = function
  | Scan name -> (String_map.find name database).columns
  | Where (_, source) | Order (_, source) | Limit (_, source) -> columns_of database source
  | Join (_, left, right) -> columns_of database left @ columns_of database right
  | Group (keys, aggregates, _) -> keys @ List.map fst aggregates

let rec plan database query =
  let covers source condition = List.for_all (fun name -> List.mem name (columns_of database source)) (mentions condition) in
  let rec push condition source =
    match (condition, source) with
    | Binary (And, a, b), _ -> push a (push b source)
    | _, Join (key, left, right) when covers left condition -> Join (key, push condition left, right)
    | _, Join (key, left, right) when covers right condition -> Join (key, left, push condition right)
    | _ -> Where (condition, source)
  in
  match query with
  | Scan _ -> query
  | Where (condition, source) -> push condition (plan database source)
  | Join (key, left, right) -> Join (key, plan database left, plan database right)
  | Group (keys, aggregates, source) -> Group (keys, aggregates, plan database source)
  | Order (keys, source) -> Order (keys, plan database source)
  | Limit (count, source) -> Limit (count, plan database source)

(* A shop *)

let seed = ref 77

let random n =
  seed := !seed * 48271 mod 2147483647;
  !seed mod n

let pick choices = choices.(random (Array.length choices))

let records count fields =
  Array (List.init count (fun id -> Object (List.map (fun (name, make) -> (name, Atom (make id))) fields)))

let load_shop size =
  let cities = [| "Lagos"; "Lima"; "Lisbon"; "Osaka"; "Oslo"; "Perth"; "Pune"; "Quito" |] in
  let kinds = [| "book"; "game"; "lamp"; "seed"; "tool" |] in
  let load (name, count, fields) =
    let buffer = Buffer.create 1024 in
    write buffer (records count fields);
    (name, table_of_json (parse (Buffer.contents buffer)))
  in
  [ ("customers", size / 10, [ ("customer", fun id -> Int id); ("city", fun _ -> Text (pick cities)); ("member", fun _ -> Bool (random 3 = 0)) ]);
    ("products", 200, [ ("product", fun id -> Text (Printf.sprintf "P-%04d" id)); ("kind", fun _ -> Text (pick kinds));
                        ("price", fun _ -> Float (float (random 400) /. 4.)) ]);
    ("orders", size, [ ("customer", fun _ -> Int (random (size / 10))); ("product", fun _ -> Text (Printf.sprintf "P-%04d" (random 200)));
                       ("day", fun _ -> Int (random 365)); ("units", fun _ -> if random 50 = 0 then Null else Int (1 + random 9)) ]) ]
  |> List.map load |> List.to_seq |> String_map.of_seq

let queries day =
  let sales = Join ("product", Join ("customer", Scan "orders", Scan "customers"), Scan "products") in
  let worth = Binary (Times, Column "units", Column "price") in
  let recent = Binary (Less, Constant (Int day), Column "day") in
  let top keys source = Limit (2, Order (keys, source)) in
  [ top [ Column "revenue" ] (Group ([ "city"; "kind" ], [ ("revenue", Sum worth); ("orders", Count) ], Where (recent, sales)));
    top [ Column "largest" ] (Group ([ "customer" ], [ ("largest", Maximum worth) ], Where (Binary (And, Column "member", recent), sales)));
    top [ worth; Column "day" ] (Where (Binary (Equal, Column "kind", Constant (Text "lamp")), sales)) ]

let () =
  Scanf.scanf " %d %d" (fun size rounds ->
      for round = 1 to rounds do
        let database = load_shop size in
        queries (round * 37 mod 300)
        |> List.concat_map (fun query -> (execute database (plan database query)).rows)
        |> List.iter (fun row -> print_endline (String.concat " " (List.map value_to_string (Array.to_list row))))
      done)
