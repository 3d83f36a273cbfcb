// The routines that generated code calls on AArch64. docs/runtime.md gives their conventions.
#include "glue/common.inc"

// Every register but sp and the two of the heap.
.macro each_register action
        .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,29,30
        \action x\n, [sp, 8*\n]
        .endr
        .irp n, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31   // C preserves the others
        \action d\n, [sp, 8*(32+\n)]
        .endr
.endm

// A load or store of a global variable.
.macro global action, register, variable, scratch
        adrp    \scratch, \variable
        \action \register, [\scratch, :lo12:\variable]
.endm

#define SAVED_BYTES (64 * 8)

// Calls a C function as mincc_refill expects, and keeps every register.
.macro call_saving_all function
        sub     sp, sp, SAVED_BYTES
        .cfi_def_cfa_offset SAVED_BYTES
        each_register str
        .cfi_rel_offset x16, 8*16
        .cfi_rel_offset x30, 8*30
        global  str, x28, mincc_heap_pointer, x0
        mov     x0, sp
        mov     x1, x16
        add     x2, sp, SAVED_BYTES
        mov     x3, x30
        bl      \function
        global  ldr, x28, mincc_heap_pointer, x0
        each_register ldr
        add     sp, sp, SAVED_BYTES
        .cfi_def_cfa_offset 0
.endm

routine mincc_enter
        .cfi_undefined x30
        mov     sp, x0
        global  ldr, x28, mincc_heap_pointer, x0
        global  ldr, x27, mincc_heap_limit, x0
        global  ldr, x16, mincc_program, x16
        blr     x16
label mincc_after_main
        global  str, x28, mincc_heap_pointer, x0
        mov     x0, 0
        bl      mincc_exit
label mincc_last_handler
        global  ldr, x16, mincc_program+8, x16
        blr     x16
label mincc_after_uncaught
        udf     0
end mincc_enter

routine mincc_collect
        .cfi_return_column x16
        call_saving_all mincc_refill
        br      x16
end mincc_collect

routine mincc_allocate_array
        global  str, x28, mincc_heap_pointer, x2
        mov     x2, x30
        mov     x3, sp
        mov     x28, x30
        .cfi_register x30, x28
        bl      mincc_new_array
        mov     x30, x28
        .cfi_restore x30
        global  ldr, x28, mincc_heap_pointer, x2
        ret
end mincc_allocate_array

routine mincc_remember
        .cfi_return_column x16
        stp     x0, x1, [sp, -16]!
        .cfi_def_cfa_offset 16
        ldr     x0, [x17]
        cmp     x0, x28
        b.hs    1f                              // it holds a young object now, so it is remembered already
        global  ldr, x0, mincc_remembered+NEXT, x0
        global  ldr, x1, mincc_remembered+END, x1
        cmp     x0, x1
        b.hs    2f
        str     x17, [x0], 8
        global  str, x0, mincc_remembered+NEXT, x1
1:      ldp     x0, x1, [sp], 16
        br      x16
2:      ldp     x0, x1, [sp], 16
        call_saving_all mincc_make_room_to_remember
        b       mincc_remember
end mincc_remember

routine mincc_raise
        .cfi_return_column x16
        mov     x19, x0
        mov     x1, x16
        mov     x2, sp
        mov     x3, x30
        bl      mincc_unwind
        mov     sp, x1
        mov     x16, x0
        mov     x0, x19
        br      x16
end mincc_raise
