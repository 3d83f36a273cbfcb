// The routines that generated code calls on x86-64. docs/runtime.md gives their conventions.
#include "glue/common.inc"

// The integer registers by number, less rsp (4) and the heap pointer (15).
.macro each_register action
        \action %rax, 0
        \action %rcx, 1
        \action %rdx, 2
        \action %rbx, 3
        \action %rbp, 5
        \action %rsi, 6
        \action %rdi, 7
        .irp n, 8,9,10,11,12,13,14
        \action %r\n, \n
        .endr
.endm
.macro save register, number
        mov     \register, 8*\number(%rsp)
.endm
.macro restore register, number
        mov     8*\number(%rsp), \register
.endm

#define SAVED_BYTES (32 * 8)

// Calls a C function as mincc_refill expects, and keeps every register.
.macro call_saving_all function
        sub     $SAVED_BYTES, %rsp
        .cfi_adjust_cfa_offset SAVED_BYTES
        each_register save
        .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
        movsd   %xmm\n, 8*(16+\n)(%rsp)
        .endr
        mov     %r15, mincc_heap_pointer(%rip)
        mov     %rsp, %rdi
        mov     SAVED_BYTES(%rsp), %rsi
        lea     SAVED_BYTES+8(%rsp), %rdx
        mov     %rsp, %rbx
        .cfi_def_cfa_register %rbx
        and     $-16, %rsp
        call    \function
        mov     %rbx, %rsp
        .cfi_def_cfa_register %rsp
        mov     mincc_heap_pointer(%rip), %r15
        .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
        movsd   8*(16+\n)(%rsp), %xmm\n
        .endr
        each_register restore
        add     $SAVED_BYTES, %rsp
        .cfi_adjust_cfa_offset -SAVED_BYTES
.endm

routine mincc_enter
        .cfi_undefined %rip
        mov     %rdi, %rsp
        mov     mincc_heap_pointer(%rip), %r15
        call    *mincc_program(%rip)
label mincc_after_main
        mov     %r15, mincc_heap_pointer(%rip)
        xor     %edi, %edi
        call    mincc_exit
label mincc_last_handler
        call    *mincc_program+8(%rip)
label mincc_after_uncaught
        ud2
end mincc_enter

routine mincc_collect
        call_saving_all mincc_refill
        ret
end mincc_collect

routine mincc_allocate_array
        mov     %r15, mincc_heap_pointer(%rip)
        mov     (%rsp), %rdx
        lea     8(%rsp), %rcx
        mov     %rsp, %r15
        .cfi_def_cfa_register %r15
        and     $-16, %rsp
        call    mincc_new_array
        mov     %r15, %rsp
        .cfi_def_cfa_register %rsp
        mov     mincc_heap_pointer(%rip), %r15
        ret
end mincc_allocate_array

routine mincc_remember
        cmp     %r15, (%r11)
        jae     1f                              // it holds a young object now, so it is remembered already
        push    %rax
        .cfi_adjust_cfa_offset 8
        mov     mincc_remembered+NEXT(%rip), %rax
        cmp     mincc_remembered+END(%rip), %rax
        jae     2f
        mov     %r11, (%rax)
        add     $8, %rax
        mov     %rax, mincc_remembered+NEXT(%rip)
        pop     %rax
        .cfi_adjust_cfa_offset -8
1:      ret
        .cfi_adjust_cfa_offset 8
2:      pop     %rax
        .cfi_adjust_cfa_offset -8
        call_saving_all mincc_make_room_to_remember
        jmp     mincc_remember
end mincc_remember

routine mincc_raise
        mov     %rax, %rbx
        mov     %rax, %rdi
        mov     (%rsp), %rsi
        lea     8(%rsp), %rdx
        mov     %rsp, %rbp
        .cfi_def_cfa_register %rbp
        and     $-16, %rsp
        call    mincc_unwind
        mov     %rdx, %rsp
        mov     %rax, %rcx
        mov     %rbx, %rax
        jmp     *%rcx
end mincc_raise
