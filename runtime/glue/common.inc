// What the three assembly files share.

// The fields of mincc_remembered.
#define NEXT 0
#define END 8

.macro label name
        .globl  \name
\name:
.endm

.macro routine name
        .p2align 4
        .type   \name, %function
        label   \name
        .cfi_startproc
.endm

.macro end name
        .cfi_endproc
        .size   \name, . - \name
.endm

        .section .note.GNU-stack, "", %progbits
        .text
