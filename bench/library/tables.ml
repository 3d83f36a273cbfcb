open Measure
module Ints = Hashtbl.Make (Int)

let table_of keys = let table = Hashtbl.create 16 in List.iter (fun key -> Hashtbl.replace table key 1) keys; table
let with_table make size = let keys = make size in (keys, table_of keys)
let find_each (keys, table) = List.fold_left (fun sum key -> sum + Hashtbl.find table key) 0 keys
let pair_list size = List.combine (int_list size) (int_list size)

let () =
  case "Hashtbl.add" int_list (fun keys -> let table = Hashtbl.create 16 in List.iter (fun key -> Hashtbl.add table key 1) keys; table);
  case "Hashtbl.replace" int_list table_of;
  case "Hashtbl.replace strings" word_list table_of;
  case "Hashtbl.find" (with_table int_list) find_each;
  case "Hashtbl.find strings" (with_table word_list) find_each;
  case "Hashtbl.find pairs" (with_table pair_list) find_each;
  case "Hashtbl.mem absent" (with_table int_list) (fun (keys, table) -> List.exists (fun key -> Hashtbl.mem table (-1 - key)) keys);
  case "Hashtbl.remove" (with_table int_list) (fun (keys, table) -> List.iter (fun key -> Hashtbl.remove table key; Hashtbl.add table key 1) keys);
  case "Hashtbl.fold" (with_table int_list) (fun (_, table) -> Hashtbl.fold (fun key n sum -> key + n + sum) table 0);
  case "Hashtbl.Make" int_list (fun keys -> let table = Ints.create 16 in List.iter (fun key -> Ints.replace table key 1) keys; table);
  case "Queue.add, take" int_list (fun items ->
    let queue = Queue.create () in
    List.iter (fun n -> Queue.add n queue) items;
    List.fold_left (fun sum _ -> sum + Queue.take queue) 0 items);
  case "Stack.push, pop" int_list (fun items ->
    let stack = Stack.create () in
    List.iter (fun n -> Stack.push n stack) items;
    List.fold_left (fun sum _ -> sum + Stack.pop stack) 0 items)
