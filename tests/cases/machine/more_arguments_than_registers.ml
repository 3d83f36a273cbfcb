(* Tail calls that rotate more pointers and floats than there are registers, directly and through a closure,
    while the collector runs. *)
let rec rotate next n s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15 s16 s17 s18 s19 s20 s21 s22 s23
    s24 s25 s26 s27 s28 s29 x0 x1 x2 x3 x4 x5 x6 x7 x8 x9 x10 x11 x12 x13 x14 x15 x16 x17 x18 x19 x20 x21
    x22 x23 x24 x25 x26 x27 x28 x29 x30 x31 x32 x33 x34 x35 =
  if n = 0 then Printf.sprintf "%s %g" (String.concat "," [s0; s1; s2; s3; s4; s5; s6; s7; s8; s9; s10; s11;
    s12; s13; s14; s15; s16; s17; s18; s19; s20; s21; s22; s23; s24; s25; s26; s27; s28; s29]) (1. *. x0 +.
    2. *. x1 +. 3. *. x2 +. 4. *. x3 +. 5. *. x4 +. 6. *. x5 +. 7. *. x6 +. 8. *. x7 +. 9. *. x8 +. 10. *.
    x9 +. 11. *. x10 +. 12. *. x11 +. 13. *. x12 +. 14. *. x13 +. 15. *. x14 +. 16. *. x15 +. 17. *. x16 +.
    18. *. x17 +. 19. *. x18 +. 20. *. x19 +. 21. *. x20 +. 22. *. x21 +. 23. *. x22 +. 24. *. x23 +. 25. *.
    x24 +. 26. *. x25 +. 27. *. x26 +. 28. *. x27 +. 29. *. x28 +. 30. *. x29 +. 31. *. x30 +. 32. *. x31 +.
    33. *. x32 +. 34. *. x33 +. 35. *. x34 +. 36. *. x35)
  else
    let fresh = string_of_int ((int_of_string s0 + n) mod 1000) in
    if n mod 3 = 0 then !next (n - 1) s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15 s16 s17 s18 s19 s20
    s21 s22 s23 s24 s25 s26 s27 s28 s29 fresh x1 x2 x3 x4 x5 x6 x7 x8 x9 x10 x11 x12 x13 x14 x15 x16 x17 x18
    x19 x20 x21 x22 x23 x24 x25 x26 x27 x28 x29 x30 x31 x32 x33 x34 x35 x0
    else rotate next (n - 1) fresh s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15 s16 s17 s18 s19 s20 s21
    s22 s23 s24 s25 s26 s27 s28 s29 s1 x1 x0 x2 x3 x4 x5 x6 x7 x8 x9 x10 x11 x12 x13 x14 x15 x16 x17 x18 x19
    x20 x21 x22 x23 x24 x25 x26 x27 x28 x29 x30 x31 x32 x33 x34 x35

let () =
  let next = ref (fun _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _
    _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ -> "") in
  next := (fun n s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12 s13 s14 s15 s16 s17 s18 s19 s20 s21 s22 s23 s24
    s25 s26 s27 s28 s29 x0 x1 x2 x3 x4 x5 x6 x7 x8 x9 x10 x11 x12 x13 x14 x15 x16 x17 x18 x19 x20 x21 x22
    x23 x24 x25 x26 x27 x28 x29 x30 x31 x32 x33 x34 x35 -> rotate next n s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10
    s11 s12 s13 s14 s15 s16 s17 s18 s19 s20 s21 s22 s23 s24 s25 s26 s27 s28 s29 x0 x1 x2 x3 x4 x5 x6 x7 x8
    x9 x10 x11 x12 x13 x14 x15 x16 x17 x18 x19 x20 x21 x22 x23 x24 x25 x26 x27 x28 x29 x30 x31 x32 x33 x34
    x35);
  print_endline (!next 3000 "0" "1" "2" "3" "4" "5" "6" "7" "8" "9" "10" "11" "12" "13" "14" "15" "16" "17"
    "18" "19" "20" "21" "22" "23" "24" "25" "26" "27" "28" "29" 0. 1. 2. 3. 4. 5. 6. 7. 8. 9. 10. 11. 12.
    13. 14. 15. 16. 17. 18. 19. 20. 21. 22. 23. 24. 25. 26. 27. 28. 29. 30. 31. 32. 33. 34. 35.)
