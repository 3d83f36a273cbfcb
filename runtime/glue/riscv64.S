// The routines that generated code calls on RISC-V. docs/runtime.md gives their conventions.
#include "glue/common.inc"

// Every register but zero, sp, gp, tp and the two of the heap.
.macro each_register integer_action, float_action
        .irp n, 1,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,28,29,30,31
        \integer_action x\n, 8*\n(sp)
        .endr
        .irp n, 0,1,2,3,4,5,6,7,10,11,12,13,14,15,16,17,28,29,30,31     // C preserves the others
        \float_action f\n, 8*(32+\n)(sp)
        .endr
.endm

#define SAVED_BYTES (64 * 8)

// Calls a C function as mincc_refill expects, and keeps every register.
.macro call_saving_all function
        addi    sp, sp, -SAVED_BYTES
        .cfi_def_cfa_offset SAVED_BYTES
        each_register sd, fsd
        .cfi_rel_offset ra, 8*1
        .cfi_rel_offset t0, 8*5
        sd      s11, mincc_heap_pointer, a0
        mv      a0, sp
        mv      a1, t0
        addi    a2, sp, SAVED_BYTES
        mv      a3, ra
        call    \function
        ld      s11, mincc_heap_pointer
        each_register ld, fld
        addi    sp, sp, SAVED_BYTES
        .cfi_def_cfa_offset 0
.endm

routine mincc_enter
        .cfi_undefined ra
        mv      sp, a0
        ld      s11, mincc_heap_pointer
        ld      s10, mincc_heap_limit
        ld      t1, mincc_program
        jalr    t1
label mincc_after_main
        sd      s11, mincc_heap_pointer, a0
        li      a0, 0
        call    mincc_exit
label mincc_last_handler
        ld      t1, mincc_program + 8
        jalr    t1
label mincc_after_uncaught
        unimp
end mincc_enter

routine mincc_collect
        .cfi_return_column t0
        call_saving_all mincc_refill
        jr      t0
end mincc_collect

routine mincc_allocate_array
        sd      s11, mincc_heap_pointer, a2
        mv      a2, ra
        mv      a3, sp
        mv      s11, ra
        .cfi_register ra, s11
        call    mincc_new_array
        mv      ra, s11
        .cfi_restore ra
        ld      s11, mincc_heap_pointer
        ret
end mincc_allocate_array

routine mincc_remember
        .cfi_return_column t0
        addi    sp, sp, -16
        .cfi_def_cfa_offset 16
        sd      a0, 0(sp)
        ld      a0, 0(t1)
        bgeu    a0, s11, 1f                     // it holds a young object now, so it is remembered already
        sd      a1, 8(sp)
        ld      a0, mincc_remembered + NEXT
        ld      a1, mincc_remembered + END
        bgeu    a0, a1, 2f
        sd      t1, 0(a0)
        addi    a0, a0, 8
        sd      a0, mincc_remembered + NEXT, a1
        ld      a1, 8(sp)
1:      ld      a0, 0(sp)
        addi    sp, sp, 16
        jr      t0
2:      ld      a1, 8(sp)
        ld      a0, 0(sp)
        addi    sp, sp, 16
        call_saving_all mincc_make_room_to_remember
        j       mincc_remember
end mincc_remember

routine mincc_raise
        .cfi_return_column t0
        mv      s0, a0
        mv      a1, t0
        mv      a2, sp
        mv      a3, ra
        call    mincc_unwind
        mv      sp, a1
        mv      t1, a0
        mv      a0, s0
        jr      t1
end mincc_raise
