(* More long-lived values than the back end keeps in a frame: strings, integers and floats, across calls,
   handlers and a loop. *)
let[@inline never] text n = if n mod 7 = 0 then raise Exit else string_of_int n
let[@inline never] number n = n * n mod 1009
let digest = ref 0
let[@inline never] note s i x = digest := Hashtbl.hash (!digest, s, i, x)

let[@inline never] crowd n =
  let s0 = try text (n + 0) with Exit -> "-" and i0 = number 0 + n and x0 = float (number (n - 0)) in
  let s1 = string_of_int (number (n + 1)) and i1 = number 1 + n and x1 = float (number (n - 1)) in
  let s2 = string_of_int (number (n + 2)) and i2 = number 2 + n and x2 = float (number (n - 2)) in
  let s3 = string_of_int (number (n + 3)) and i3 = number 3 + n and x3 = float (number (n - 3)) in
  let s4 = string_of_int (number (n + 4)) and i4 = number 4 + n and x4 = float (number (n - 4)) in
  let s5 = string_of_int (number (n + 5)) and i5 = number 5 + n and x5 = float (number (n - 5)) in
  let s6 = string_of_int (number (n + 6)) and i6 = number 6 + n and x6 = float (number (n - 6)) in
  let s7 = string_of_int (number (n + 7)) and i7 = number 7 + n and x7 = float (number (n - 7)) in
  let s8 = string_of_int (number (n + 8)) and i8 = number 8 + n and x8 = float (number (n - 8)) in
  let s9 = string_of_int (number (n + 9)) and i9 = number 9 + n and x9 = float (number (n - 9)) in
  let s10 = string_of_int (number (n + 10)) and i10 = number 10 + n and x10 = float (number (n - 10)) in
  let s11 = string_of_int (number (n + 11)) and i11 = number 11 + n and x11 = float (number (n - 11)) in
  let s12 = string_of_int (number (n + 12)) and i12 = number 12 + n and x12 = float (number (n - 12)) in
  let s13 = string_of_int (number (n + 13)) and i13 = number 13 + n and x13 = float (number (n - 13)) in
  let s14 = string_of_int (number (n + 14)) and i14 = number 14 + n and x14 = float (number (n - 14)) in
  let s15 = string_of_int (number (n + 15)) and i15 = number 15 + n and x15 = float (number (n - 15)) in
  let s16 = string_of_int (number (n + 16)) and i16 = number 16 + n and x16 = float (number (n - 16)) in
  let s17 = string_of_int (number (n + 17)) and i17 = number 17 + n and x17 = float (number (n - 17)) in
  let s18 = string_of_int (number (n + 18)) and i18 = number 18 + n and x18 = float (number (n - 18)) in
  let s19 = string_of_int (number (n + 19)) and i19 = number 19 + n and x19 = float (number (n - 19)) in
  let s20 = try text (n + 20) with Exit -> "-" and i20 = number 20 + n and x20 = float (number (n - 20)) in
  let s21 = string_of_int (number (n + 21)) and i21 = number 21 + n and x21 = float (number (n - 21)) in
  let s22 = string_of_int (number (n + 22)) and i22 = number 22 + n and x22 = float (number (n - 22)) in
  let s23 = string_of_int (number (n + 23)) and i23 = number 23 + n and x23 = float (number (n - 23)) in
  let s24 = string_of_int (number (n + 24)) and i24 = number 24 + n and x24 = float (number (n - 24)) in
  let s25 = string_of_int (number (n + 25)) and i25 = number 25 + n and x25 = float (number (n - 25)) in
  let s26 = string_of_int (number (n + 26)) and i26 = number 26 + n and x26 = float (number (n - 26)) in
  let s27 = string_of_int (number (n + 27)) and i27 = number 27 + n and x27 = float (number (n - 27)) in
  let s28 = string_of_int (number (n + 28)) and i28 = number 28 + n and x28 = float (number (n - 28)) in
  let s29 = string_of_int (number (n + 29)) and i29 = number 29 + n and x29 = float (number (n - 29)) in
  let s30 = string_of_int (number (n + 30)) and i30 = number 30 + n and x30 = float (number (n - 30)) in
  let s31 = string_of_int (number (n + 31)) and i31 = number 31 + n and x31 = float (number (n - 31)) in
  let s32 = string_of_int (number (n + 32)) and i32 = number 32 + n and x32 = float (number (n - 32)) in
  let s33 = string_of_int (number (n + 33)) and i33 = number 33 + n and x33 = float (number (n - 33)) in
  let s34 = string_of_int (number (n + 34)) and i34 = number 34 + n and x34 = float (number (n - 34)) in
  let s35 = string_of_int (number (n + 35)) and i35 = number 35 + n and x35 = float (number (n - 35)) in
  let s36 = string_of_int (number (n + 36)) and i36 = number 36 + n and x36 = float (number (n - 36)) in
  let s37 = string_of_int (number (n + 37)) and i37 = number 37 + n and x37 = float (number (n - 37)) in
  let s38 = string_of_int (number (n + 38)) and i38 = number 38 + n and x38 = float (number (n - 38)) in
  let s39 = string_of_int (number (n + 39)) and i39 = number 39 + n and x39 = float (number (n - 39)) in
  let s40 = try text (n + 40) with Exit -> "-" and i40 = number 40 + n and x40 = float (number (n - 40)) in
  let s41 = string_of_int (number (n + 41)) and i41 = number 41 + n and x41 = float (number (n - 41)) in
  let s42 = string_of_int (number (n + 42)) and i42 = number 42 + n and x42 = float (number (n - 42)) in
  let s43 = string_of_int (number (n + 43)) and i43 = number 43 + n and x43 = float (number (n - 43)) in
  let s44 = string_of_int (number (n + 44)) and i44 = number 44 + n and x44 = float (number (n - 44)) in
  let s45 = string_of_int (number (n + 45)) and i45 = number 45 + n and x45 = float (number (n - 45)) in
  let s46 = string_of_int (number (n + 46)) and i46 = number 46 + n and x46 = float (number (n - 46)) in
  let s47 = string_of_int (number (n + 47)) and i47 = number 47 + n and x47 = float (number (n - 47)) in
  let s48 = string_of_int (number (n + 48)) and i48 = number 48 + n and x48 = float (number (n - 48)) in
  let s49 = string_of_int (number (n + 49)) and i49 = number 49 + n and x49 = float (number (n - 49)) in
  let s50 = string_of_int (number (n + 50)) and i50 = number 50 + n and x50 = float (number (n - 50)) in
  let s51 = string_of_int (number (n + 51)) and i51 = number 51 + n and x51 = float (number (n - 51)) in
  let s52 = string_of_int (number (n + 52)) and i52 = number 52 + n and x52 = float (number (n - 52)) in
  let s53 = string_of_int (number (n + 53)) and i53 = number 53 + n and x53 = float (number (n - 53)) in
  let s54 = string_of_int (number (n + 54)) and i54 = number 54 + n and x54 = float (number (n - 54)) in
  let s55 = string_of_int (number (n + 55)) and i55 = number 55 + n and x55 = float (number (n - 55)) in
  let s56 = string_of_int (number (n + 56)) and i56 = number 56 + n and x56 = float (number (n - 56)) in
  let s57 = string_of_int (number (n + 57)) and i57 = number 57 + n and x57 = float (number (n - 57)) in
  let s58 = string_of_int (number (n + 58)) and i58 = number 58 + n and x58 = float (number (n - 58)) in
  let s59 = string_of_int (number (n + 59)) and i59 = number 59 + n and x59 = float (number (n - 59)) in
  let s60 = try text (n + 60) with Exit -> "-" and i60 = number 60 + n and x60 = float (number (n - 60)) in
  let s61 = string_of_int (number (n + 61)) and i61 = number 61 + n and x61 = float (number (n - 61)) in
  let s62 = string_of_int (number (n + 62)) and i62 = number 62 + n and x62 = float (number (n - 62)) in
  let s63 = string_of_int (number (n + 63)) and i63 = number 63 + n and x63 = float (number (n - 63)) in
  let s64 = string_of_int (number (n + 64)) and i64 = number 64 + n and x64 = float (number (n - 64)) in
  let s65 = string_of_int (number (n + 65)) and i65 = number 65 + n and x65 = float (number (n - 65)) in
  let s66 = string_of_int (number (n + 66)) and i66 = number 66 + n and x66 = float (number (n - 66)) in
  let s67 = string_of_int (number (n + 67)) and i67 = number 67 + n and x67 = float (number (n - 67)) in
  let s68 = string_of_int (number (n + 68)) and i68 = number 68 + n and x68 = float (number (n - 68)) in
  let s69 = string_of_int (number (n + 69)) and i69 = number 69 + n and x69 = float (number (n - 69)) in
  let s70 = string_of_int (number (n + 70)) and i70 = number 70 + n and x70 = float (number (n - 70)) in
  let s71 = string_of_int (number (n + 71)) and i71 = number 71 + n and x71 = float (number (n - 71)) in
  let s72 = string_of_int (number (n + 72)) and i72 = number 72 + n and x72 = float (number (n - 72)) in
  let s73 = string_of_int (number (n + 73)) and i73 = number 73 + n and x73 = float (number (n - 73)) in
  let s74 = string_of_int (number (n + 74)) and i74 = number 74 + n and x74 = float (number (n - 74)) in
  let s75 = string_of_int (number (n + 75)) and i75 = number 75 + n and x75 = float (number (n - 75)) in
  let s76 = string_of_int (number (n + 76)) and i76 = number 76 + n and x76 = float (number (n - 76)) in
  let s77 = string_of_int (number (n + 77)) and i77 = number 77 + n and x77 = float (number (n - 77)) in
  let s78 = string_of_int (number (n + 78)) and i78 = number 78 + n and x78 = float (number (n - 78)) in
  let s79 = string_of_int (number (n + 79)) and i79 = number 79 + n and x79 = float (number (n - 79)) in
  let s80 = try text (n + 80) with Exit -> "-" and i80 = number 80 + n and x80 = float (number (n - 80)) in
  let s81 = string_of_int (number (n + 81)) and i81 = number 81 + n and x81 = float (number (n - 81)) in
  let s82 = string_of_int (number (n + 82)) and i82 = number 82 + n and x82 = float (number (n - 82)) in
  let s83 = string_of_int (number (n + 83)) and i83 = number 83 + n and x83 = float (number (n - 83)) in
  let s84 = string_of_int (number (n + 84)) and i84 = number 84 + n and x84 = float (number (n - 84)) in
  let s85 = string_of_int (number (n + 85)) and i85 = number 85 + n and x85 = float (number (n - 85)) in
  let s86 = string_of_int (number (n + 86)) and i86 = number 86 + n and x86 = float (number (n - 86)) in
  let s87 = string_of_int (number (n + 87)) and i87 = number 87 + n and x87 = float (number (n - 87)) in
  let s88 = string_of_int (number (n + 88)) and i88 = number 88 + n and x88 = float (number (n - 88)) in
  let s89 = string_of_int (number (n + 89)) and i89 = number 89 + n and x89 = float (number (n - 89)) in
  let s90 = string_of_int (number (n + 90)) and i90 = number 90 + n and x90 = float (number (n - 90)) in
  let s91 = string_of_int (number (n + 91)) and i91 = number 91 + n and x91 = float (number (n - 91)) in
  let s92 = string_of_int (number (n + 92)) and i92 = number 92 + n and x92 = float (number (n - 92)) in
  let s93 = string_of_int (number (n + 93)) and i93 = number 93 + n and x93 = float (number (n - 93)) in
  let s94 = string_of_int (number (n + 94)) and i94 = number 94 + n and x94 = float (number (n - 94)) in
  let s95 = string_of_int (number (n + 95)) and i95 = number 95 + n and x95 = float (number (n - 95)) in
  let s96 = string_of_int (number (n + 96)) and i96 = number 96 + n and x96 = float (number (n - 96)) in
  let s97 = string_of_int (number (n + 97)) and i97 = number 97 + n and x97 = float (number (n - 97)) in
  let s98 = string_of_int (number (n + 98)) and i98 = number 98 + n and x98 = float (number (n - 98)) in
  let s99 = string_of_int (number (n + 99)) and i99 = number 99 + n and x99 = float (number (n - 99)) in
  let s100 = try text (n + 100) with Exit -> "-" and i100 = number 100 + n and x100 = float (number (n - 100)) in
  let s101 = string_of_int (number (n + 101)) and i101 = number 101 + n and x101 = float (number (n - 101)) in
  let s102 = string_of_int (number (n + 102)) and i102 = number 102 + n and x102 = float (number (n - 102)) in
  let s103 = string_of_int (number (n + 103)) and i103 = number 103 + n and x103 = float (number (n - 103)) in
  let s104 = string_of_int (number (n + 104)) and i104 = number 104 + n and x104 = float (number (n - 104)) in
  let s105 = string_of_int (number (n + 105)) and i105 = number 105 + n and x105 = float (number (n - 105)) in
  let s106 = string_of_int (number (n + 106)) and i106 = number 106 + n and x106 = float (number (n - 106)) in
  let s107 = string_of_int (number (n + 107)) and i107 = number 107 + n and x107 = float (number (n - 107)) in
  let s108 = string_of_int (number (n + 108)) and i108 = number 108 + n and x108 = float (number (n - 108)) in
  let s109 = string_of_int (number (n + 109)) and i109 = number 109 + n and x109 = float (number (n - 109)) in
  let s110 = string_of_int (number (n + 110)) and i110 = number 110 + n and x110 = float (number (n - 110)) in
  let s111 = string_of_int (number (n + 111)) and i111 = number 111 + n and x111 = float (number (n - 111)) in
  let s112 = string_of_int (number (n + 112)) and i112 = number 112 + n and x112 = float (number (n - 112)) in
  let s113 = string_of_int (number (n + 113)) and i113 = number 113 + n and x113 = float (number (n - 113)) in
  let s114 = string_of_int (number (n + 114)) and i114 = number 114 + n and x114 = float (number (n - 114)) in
  let s115 = string_of_int (number (n + 115)) and i115 = number 115 + n and x115 = float (number (n - 115)) in
  let s116 = string_of_int (number (n + 116)) and i116 = number 116 + n and x116 = float (number (n - 116)) in
  let s117 = string_of_int (number (n + 117)) and i117 = number 117 + n and x117 = float (number (n - 117)) in
  let s118 = string_of_int (number (n + 118)) and i118 = number 118 + n and x118 = float (number (n - 118)) in
  let s119 = string_of_int (number (n + 119)) and i119 = number 119 + n and x119 = float (number (n - 119)) in
  let s120 = try text (n + 120) with Exit -> "-" and i120 = number 120 + n and x120 = float (number (n - 120)) in
  let s121 = string_of_int (number (n + 121)) and i121 = number 121 + n and x121 = float (number (n - 121)) in
  let s122 = string_of_int (number (n + 122)) and i122 = number 122 + n and x122 = float (number (n - 122)) in
  let s123 = string_of_int (number (n + 123)) and i123 = number 123 + n and x123 = float (number (n - 123)) in
  let s124 = string_of_int (number (n + 124)) and i124 = number 124 + n and x124 = float (number (n - 124)) in
  let s125 = string_of_int (number (n + 125)) and i125 = number 125 + n and x125 = float (number (n - 125)) in
  let s126 = string_of_int (number (n + 126)) and i126 = number 126 + n and x126 = float (number (n - 126)) in
  let s127 = string_of_int (number (n + 127)) and i127 = number 127 + n and x127 = float (number (n - 127)) in
  let s128 = string_of_int (number (n + 128)) and i128 = number 128 + n and x128 = float (number (n - 128)) in
  let s129 = string_of_int (number (n + 129)) and i129 = number 129 + n and x129 = float (number (n - 129)) in
  let s130 = string_of_int (number (n + 130)) and i130 = number 130 + n and x130 = float (number (n - 130)) in
  let s131 = string_of_int (number (n + 131)) and i131 = number 131 + n and x131 = float (number (n - 131)) in
  let s132 = string_of_int (number (n + 132)) and i132 = number 132 + n and x132 = float (number (n - 132)) in
  let s133 = string_of_int (number (n + 133)) and i133 = number 133 + n and x133 = float (number (n - 133)) in
  let s134 = string_of_int (number (n + 134)) and i134 = number 134 + n and x134 = float (number (n - 134)) in
  let s135 = string_of_int (number (n + 135)) and i135 = number 135 + n and x135 = float (number (n - 135)) in
  let s136 = string_of_int (number (n + 136)) and i136 = number 136 + n and x136 = float (number (n - 136)) in
  let s137 = string_of_int (number (n + 137)) and i137 = number 137 + n and x137 = float (number (n - 137)) in
  let s138 = string_of_int (number (n + 138)) and i138 = number 138 + n and x138 = float (number (n - 138)) in
  let s139 = string_of_int (number (n + 139)) and i139 = number 139 + n and x139 = float (number (n - 139)) in
  let s140 = try text (n + 140) with Exit -> "-" and i140 = number 140 + n and x140 = float (number (n - 140)) in
  let s141 = string_of_int (number (n + 141)) and i141 = number 141 + n and x141 = float (number (n - 141)) in
  let s142 = string_of_int (number (n + 142)) and i142 = number 142 + n and x142 = float (number (n - 142)) in
  let s143 = string_of_int (number (n + 143)) and i143 = number 143 + n and x143 = float (number (n - 143)) in
  let s144 = string_of_int (number (n + 144)) and i144 = number 144 + n and x144 = float (number (n - 144)) in
  let s145 = string_of_int (number (n + 145)) and i145 = number 145 + n and x145 = float (number (n - 145)) in
  let s146 = string_of_int (number (n + 146)) and i146 = number 146 + n and x146 = float (number (n - 146)) in
  let s147 = string_of_int (number (n + 147)) and i147 = number 147 + n and x147 = float (number (n - 147)) in
  let s148 = string_of_int (number (n + 148)) and i148 = number 148 + n and x148 = float (number (n - 148)) in
  let s149 = string_of_int (number (n + 149)) and i149 = number 149 + n and x149 = float (number (n - 149)) in
  let s150 = string_of_int (number (n + 150)) and i150 = number 150 + n and x150 = float (number (n - 150)) in
  let s151 = string_of_int (number (n + 151)) and i151 = number 151 + n and x151 = float (number (n - 151)) in
  let s152 = string_of_int (number (n + 152)) and i152 = number 152 + n and x152 = float (number (n - 152)) in
  let s153 = string_of_int (number (n + 153)) and i153 = number 153 + n and x153 = float (number (n - 153)) in
  let s154 = string_of_int (number (n + 154)) and i154 = number 154 + n and x154 = float (number (n - 154)) in
  let s155 = string_of_int (number (n + 155)) and i155 = number 155 + n and x155 = float (number (n - 155)) in
  let s156 = string_of_int (number (n + 156)) and i156 = number 156 + n and x156 = float (number (n - 156)) in
  let s157 = string_of_int (number (n + 157)) and i157 = number 157 + n and x157 = float (number (n - 157)) in
  let s158 = string_of_int (number (n + 158)) and i158 = number 158 + n and x158 = float (number (n - 158)) in
  let s159 = string_of_int (number (n + 159)) and i159 = number 159 + n and x159 = float (number (n - 159)) in
  let s160 = try text (n + 160) with Exit -> "-" and i160 = number 160 + n and x160 = float (number (n - 160)) in
  let s161 = string_of_int (number (n + 161)) and i161 = number 161 + n and x161 = float (number (n - 161)) in
  let s162 = string_of_int (number (n + 162)) and i162 = number 162 + n and x162 = float (number (n - 162)) in
  let s163 = string_of_int (number (n + 163)) and i163 = number 163 + n and x163 = float (number (n - 163)) in
  let s164 = string_of_int (number (n + 164)) and i164 = number 164 + n and x164 = float (number (n - 164)) in
  let s165 = string_of_int (number (n + 165)) and i165 = number 165 + n and x165 = float (number (n - 165)) in
  let s166 = string_of_int (number (n + 166)) and i166 = number 166 + n and x166 = float (number (n - 166)) in
  let s167 = string_of_int (number (n + 167)) and i167 = number 167 + n and x167 = float (number (n - 167)) in
  let s168 = string_of_int (number (n + 168)) and i168 = number 168 + n and x168 = float (number (n - 168)) in
  let s169 = string_of_int (number (n + 169)) and i169 = number 169 + n and x169 = float (number (n - 169)) in
  let s170 = string_of_int (number (n + 170)) and i170 = number 170 + n and x170 = float (number (n - 170)) in
  let s171 = string_of_int (number (n + 171)) and i171 = number 171 + n and x171 = float (number (n - 171)) in
  let s172 = string_of_int (number (n + 172)) and i172 = number 172 + n and x172 = float (number (n - 172)) in
  let s173 = string_of_int (number (n + 173)) and i173 = number 173 + n and x173 = float (number (n - 173)) in
  let s174 = string_of_int (number (n + 174)) and i174 = number 174 + n and x174 = float (number (n - 174)) in
  let s175 = string_of_int (number (n + 175)) and i175 = number 175 + n and x175 = float (number (n - 175)) in
  let s176 = string_of_int (number (n + 176)) and i176 = number 176 + n and x176 = float (number (n - 176)) in
  let s177 = string_of_int (number (n + 177)) and i177 = number 177 + n and x177 = float (number (n - 177)) in
  let s178 = string_of_int (number (n + 178)) and i178 = number 178 + n and x178 = float (number (n - 178)) in
  let s179 = string_of_int (number (n + 179)) and i179 = number 179 + n and x179 = float (number (n - 179)) in
  let s180 = try text (n + 180) with Exit -> "-" and i180 = number 180 + n and x180 = float (number (n - 180)) in
  let s181 = string_of_int (number (n + 181)) and i181 = number 181 + n and x181 = float (number (n - 181)) in
  let s182 = string_of_int (number (n + 182)) and i182 = number 182 + n and x182 = float (number (n - 182)) in
  let s183 = string_of_int (number (n + 183)) and i183 = number 183 + n and x183 = float (number (n - 183)) in
  let s184 = string_of_int (number (n + 184)) and i184 = number 184 + n and x184 = float (number (n - 184)) in
  let s185 = string_of_int (number (n + 185)) and i185 = number 185 + n and x185 = float (number (n - 185)) in
  let s186 = string_of_int (number (n + 186)) and i186 = number 186 + n and x186 = float (number (n - 186)) in
  let s187 = string_of_int (number (n + 187)) and i187 = number 187 + n and x187 = float (number (n - 187)) in
  let s188 = string_of_int (number (n + 188)) and i188 = number 188 + n and x188 = float (number (n - 188)) in
  let s189 = string_of_int (number (n + 189)) and i189 = number 189 + n and x189 = float (number (n - 189)) in
  let s190 = string_of_int (number (n + 190)) and i190 = number 190 + n and x190 = float (number (n - 190)) in
  let s191 = string_of_int (number (n + 191)) and i191 = number 191 + n and x191 = float (number (n - 191)) in
  let s192 = string_of_int (number (n + 192)) and i192 = number 192 + n and x192 = float (number (n - 192)) in
  let s193 = string_of_int (number (n + 193)) and i193 = number 193 + n and x193 = float (number (n - 193)) in
  let s194 = string_of_int (number (n + 194)) and i194 = number 194 + n and x194 = float (number (n - 194)) in
  let s195 = string_of_int (number (n + 195)) and i195 = number 195 + n and x195 = float (number (n - 195)) in
  let s196 = string_of_int (number (n + 196)) and i196 = number 196 + n and x196 = float (number (n - 196)) in
  let s197 = string_of_int (number (n + 197)) and i197 = number 197 + n and x197 = float (number (n - 197)) in
  let s198 = string_of_int (number (n + 198)) and i198 = number 198 + n and x198 = float (number (n - 198)) in
  let s199 = string_of_int (number (n + 199)) and i199 = number 199 + n and x199 = float (number (n - 199)) in
  let s200 = try text (n + 200) with Exit -> "-" and i200 = number 200 + n and x200 = float (number (n - 200)) in
  let s201 = string_of_int (number (n + 201)) and i201 = number 201 + n and x201 = float (number (n - 201)) in
  let s202 = string_of_int (number (n + 202)) and i202 = number 202 + n and x202 = float (number (n - 202)) in
  let s203 = string_of_int (number (n + 203)) and i203 = number 203 + n and x203 = float (number (n - 203)) in
  let s204 = string_of_int (number (n + 204)) and i204 = number 204 + n and x204 = float (number (n - 204)) in
  let s205 = string_of_int (number (n + 205)) and i205 = number 205 + n and x205 = float (number (n - 205)) in
  let s206 = string_of_int (number (n + 206)) and i206 = number 206 + n and x206 = float (number (n - 206)) in
  let s207 = string_of_int (number (n + 207)) and i207 = number 207 + n and x207 = float (number (n - 207)) in
  let s208 = string_of_int (number (n + 208)) and i208 = number 208 + n and x208 = float (number (n - 208)) in
  let s209 = string_of_int (number (n + 209)) and i209 = number 209 + n and x209 = float (number (n - 209)) in
  let s210 = string_of_int (number (n + 210)) and i210 = number 210 + n and x210 = float (number (n - 210)) in
  let s211 = string_of_int (number (n + 211)) and i211 = number 211 + n and x211 = float (number (n - 211)) in
  let s212 = string_of_int (number (n + 212)) and i212 = number 212 + n and x212 = float (number (n - 212)) in
  let s213 = string_of_int (number (n + 213)) and i213 = number 213 + n and x213 = float (number (n - 213)) in
  let s214 = string_of_int (number (n + 214)) and i214 = number 214 + n and x214 = float (number (n - 214)) in
  let s215 = string_of_int (number (n + 215)) and i215 = number 215 + n and x215 = float (number (n - 215)) in
  let s216 = string_of_int (number (n + 216)) and i216 = number 216 + n and x216 = float (number (n - 216)) in
  let s217 = string_of_int (number (n + 217)) and i217 = number 217 + n and x217 = float (number (n - 217)) in
  let s218 = string_of_int (number (n + 218)) and i218 = number 218 + n and x218 = float (number (n - 218)) in
  let s219 = string_of_int (number (n + 219)) and i219 = number 219 + n and x219 = float (number (n - 219)) in
  let s220 = try text (n + 220) with Exit -> "-" and i220 = number 220 + n and x220 = float (number (n - 220)) in
  let s221 = string_of_int (number (n + 221)) and i221 = number 221 + n and x221 = float (number (n - 221)) in
  let s222 = string_of_int (number (n + 222)) and i222 = number 222 + n and x222 = float (number (n - 222)) in
  let s223 = string_of_int (number (n + 223)) and i223 = number 223 + n and x223 = float (number (n - 223)) in
  let s224 = string_of_int (number (n + 224)) and i224 = number 224 + n and x224 = float (number (n - 224)) in
  let s225 = string_of_int (number (n + 225)) and i225 = number 225 + n and x225 = float (number (n - 225)) in
  let s226 = string_of_int (number (n + 226)) and i226 = number 226 + n and x226 = float (number (n - 226)) in
  let s227 = string_of_int (number (n + 227)) and i227 = number 227 + n and x227 = float (number (n - 227)) in
  let s228 = string_of_int (number (n + 228)) and i228 = number 228 + n and x228 = float (number (n - 228)) in
  let s229 = string_of_int (number (n + 229)) and i229 = number 229 + n and x229 = float (number (n - 229)) in
  let s230 = string_of_int (number (n + 230)) and i230 = number 230 + n and x230 = float (number (n - 230)) in
  let s231 = string_of_int (number (n + 231)) and i231 = number 231 + n and x231 = float (number (n - 231)) in
  let s232 = string_of_int (number (n + 232)) and i232 = number 232 + n and x232 = float (number (n - 232)) in
  let s233 = string_of_int (number (n + 233)) and i233 = number 233 + n and x233 = float (number (n - 233)) in
  let s234 = string_of_int (number (n + 234)) and i234 = number 234 + n and x234 = float (number (n - 234)) in
  let s235 = string_of_int (number (n + 235)) and i235 = number 235 + n and x235 = float (number (n - 235)) in
  let s236 = string_of_int (number (n + 236)) and i236 = number 236 + n and x236 = float (number (n - 236)) in
  let s237 = string_of_int (number (n + 237)) and i237 = number 237 + n and x237 = float (number (n - 237)) in
  let s238 = string_of_int (number (n + 238)) and i238 = number 238 + n and x238 = float (number (n - 238)) in
  let s239 = string_of_int (number (n + 239)) and i239 = number 239 + n and x239 = float (number (n - 239)) in
  let s240 = try text (n + 240) with Exit -> "-" and i240 = number 240 + n and x240 = float (number (n - 240)) in
  let s241 = string_of_int (number (n + 241)) and i241 = number 241 + n and x241 = float (number (n - 241)) in
  let s242 = string_of_int (number (n + 242)) and i242 = number 242 + n and x242 = float (number (n - 242)) in
  let s243 = string_of_int (number (n + 243)) and i243 = number 243 + n and x243 = float (number (n - 243)) in
  let s244 = string_of_int (number (n + 244)) and i244 = number 244 + n and x244 = float (number (n - 244)) in
  let s245 = string_of_int (number (n + 245)) and i245 = number 245 + n and x245 = float (number (n - 245)) in
  let s246 = string_of_int (number (n + 246)) and i246 = number 246 + n and x246 = float (number (n - 246)) in
  let s247 = string_of_int (number (n + 247)) and i247 = number 247 + n and x247 = float (number (n - 247)) in
  let s248 = string_of_int (number (n + 248)) and i248 = number 248 + n and x248 = float (number (n - 248)) in
  let s249 = string_of_int (number (n + 249)) and i249 = number 249 + n and x249 = float (number (n - 249)) in
  let s250 = string_of_int (number (n + 250)) and i250 = number 250 + n and x250 = float (number (n - 250)) in
  let s251 = string_of_int (number (n + 251)) and i251 = number 251 + n and x251 = float (number (n - 251)) in
  let s252 = string_of_int (number (n + 252)) and i252 = number 252 + n and x252 = float (number (n - 252)) in
  let s253 = string_of_int (number (n + 253)) and i253 = number 253 + n and x253 = float (number (n - 253)) in
  let s254 = string_of_int (number (n + 254)) and i254 = number 254 + n and x254 = float (number (n - 254)) in
  let s255 = string_of_int (number (n + 255)) and i255 = number 255 + n and x255 = float (number (n - 255)) in
  let s256 = string_of_int (number (n + 256)) and i256 = number 256 + n and x256 = float (number (n - 256)) in
  let s257 = string_of_int (number (n + 257)) and i257 = number 257 + n and x257 = float (number (n - 257)) in
  let s258 = string_of_int (number (n + 258)) and i258 = number 258 + n and x258 = float (number (n - 258)) in
  let s259 = string_of_int (number (n + 259)) and i259 = number 259 + n and x259 = float (number (n - 259)) in
  for turn = 1 to 2 do
    note s0 i0 x0; note s1 i1 x1; note s2 i2 x2; note s3 i3 x3;
    note s4 i4 x4; note s5 i5 x5; note s6 i6 x6; note s7 i7 x7;
    note s8 i8 x8; note s9 i9 x9; note s10 i10 x10; note s11 i11 x11;
    note s12 i12 x12; note s13 i13 x13; note s14 i14 x14; note s15 i15 x15;
    note s16 i16 x16; note s17 i17 x17; note s18 i18 x18; note s19 i19 x19;
    note s20 i20 x20; note s21 i21 x21; note s22 i22 x22; note s23 i23 x23;
    note s24 i24 x24; note s25 i25 x25; note s26 i26 x26; note s27 i27 x27;
    note s28 i28 x28; note s29 i29 x29; note s30 i30 x30; note s31 i31 x31;
    note s32 i32 x32; note s33 i33 x33; note s34 i34 x34; note s35 i35 x35;
    note s36 i36 x36; note s37 i37 x37; note s38 i38 x38; note s39 i39 x39;
    note s40 i40 x40; note s41 i41 x41; note s42 i42 x42; note s43 i43 x43;
    note s44 i44 x44; note s45 i45 x45; note s46 i46 x46; note s47 i47 x47;
    note s48 i48 x48; note s49 i49 x49; note s50 i50 x50; note s51 i51 x51;
    note s52 i52 x52; note s53 i53 x53; note s54 i54 x54; note s55 i55 x55;
    note s56 i56 x56; note s57 i57 x57; note s58 i58 x58; note s59 i59 x59;
    note s60 i60 x60; note s61 i61 x61; note s62 i62 x62; note s63 i63 x63;
    note s64 i64 x64; note s65 i65 x65; note s66 i66 x66; note s67 i67 x67;
    note s68 i68 x68; note s69 i69 x69; note s70 i70 x70; note s71 i71 x71;
    note s72 i72 x72; note s73 i73 x73; note s74 i74 x74; note s75 i75 x75;
    note s76 i76 x76; note s77 i77 x77; note s78 i78 x78; note s79 i79 x79;
    note s80 i80 x80; note s81 i81 x81; note s82 i82 x82; note s83 i83 x83;
    note s84 i84 x84; note s85 i85 x85; note s86 i86 x86; note s87 i87 x87;
    note s88 i88 x88; note s89 i89 x89; note s90 i90 x90; note s91 i91 x91;
    note s92 i92 x92; note s93 i93 x93; note s94 i94 x94; note s95 i95 x95;
    note s96 i96 x96; note s97 i97 x97; note s98 i98 x98; note s99 i99 x99;
    note s100 i100 x100; note s101 i101 x101; note s102 i102 x102; note s103 i103 x103;
    note s104 i104 x104; note s105 i105 x105; note s106 i106 x106; note s107 i107 x107;
    note s108 i108 x108; note s109 i109 x109; note s110 i110 x110; note s111 i111 x111;
    note s112 i112 x112; note s113 i113 x113; note s114 i114 x114; note s115 i115 x115;
    note s116 i116 x116; note s117 i117 x117; note s118 i118 x118; note s119 i119 x119;
    note s120 i120 x120; note s121 i121 x121; note s122 i122 x122; note s123 i123 x123;
    note s124 i124 x124; note s125 i125 x125; note s126 i126 x126; note s127 i127 x127;
    note s128 i128 x128; note s129 i129 x129; note s130 i130 x130; note s131 i131 x131;
    note s132 i132 x132; note s133 i133 x133; note s134 i134 x134; note s135 i135 x135;
    note s136 i136 x136; note s137 i137 x137; note s138 i138 x138; note s139 i139 x139;
    note s140 i140 x140; note s141 i141 x141; note s142 i142 x142; note s143 i143 x143;
    note s144 i144 x144; note s145 i145 x145; note s146 i146 x146; note s147 i147 x147;
    note s148 i148 x148; note s149 i149 x149; note s150 i150 x150; note s151 i151 x151;
    note s152 i152 x152; note s153 i153 x153; note s154 i154 x154; note s155 i155 x155;
    note s156 i156 x156; note s157 i157 x157; note s158 i158 x158; note s159 i159 x159;
    note s160 i160 x160; note s161 i161 x161; note s162 i162 x162; note s163 i163 x163;
    note s164 i164 x164; note s165 i165 x165; note s166 i166 x166; note s167 i167 x167;
    note s168 i168 x168; note s169 i169 x169; note s170 i170 x170; note s171 i171 x171;
    note s172 i172 x172; note s173 i173 x173; note s174 i174 x174; note s175 i175 x175;
    note s176 i176 x176; note s177 i177 x177; note s178 i178 x178; note s179 i179 x179;
    note s180 i180 x180; note s181 i181 x181; note s182 i182 x182; note s183 i183 x183;
    note s184 i184 x184; note s185 i185 x185; note s186 i186 x186; note s187 i187 x187;
    note s188 i188 x188; note s189 i189 x189; note s190 i190 x190; note s191 i191 x191;
    note s192 i192 x192; note s193 i193 x193; note s194 i194 x194; note s195 i195 x195;
    note s196 i196 x196; note s197 i197 x197; note s198 i198 x198; note s199 i199 x199;
    note s200 i200 x200; note s201 i201 x201; note s202 i202 x202; note s203 i203 x203;
    note s204 i204 x204; note s205 i205 x205; note s206 i206 x206; note s207 i207 x207;
    note s208 i208 x208; note s209 i209 x209; note s210 i210 x210; note s211 i211 x211;
    note s212 i212 x212; note s213 i213 x213; note s214 i214 x214; note s215 i215 x215;
    note s216 i216 x216; note s217 i217 x217; note s218 i218 x218; note s219 i219 x219;
    note s220 i220 x220; note s221 i221 x221; note s222 i222 x222; note s223 i223 x223;
    note s224 i224 x224; note s225 i225 x225; note s226 i226 x226; note s227 i227 x227;
    note s228 i228 x228; note s229 i229 x229; note s230 i230 x230; note s231 i231 x231;
    note s232 i232 x232; note s233 i233 x233; note s234 i234 x234; note s235 i235 x235;
    note s236 i236 x236; note s237 i237 x237; note s238 i238 x238; note s239 i239 x239;
    note s240 i240 x240; note s241 i241 x241; note s242 i242 x242; note s243 i243 x243;
    note s244 i244 x244; note s245 i245 x245; note s246 i246 x246; note s247 i247 x247;
    note s248 i248 x248; note s249 i249 x249; note s250 i250 x250; note s251 i251 x251;
    note s252 i252 x252; note s253 i253 x253; note s254 i254 x254; note s255 i255 x255;
    note s256 i256 x256; note s257 i257 x257; note s258 i258 x258; note s259 i259 x259;
    note (try text (n + turn) with Exit -> s0) (if turn = 1 then i1 else i2) x3
  done

let () = List.iter (fun n -> crowd n; Printf.printf "%d\n" !digest) [ 5; 6; 7 ]
