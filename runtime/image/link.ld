/* Puts a program beside the prelinked runtime. The first two addresses are also in runtime/CMakeLists.txt. */
ENTRY(_start)
PHDRS {
  runtime_code PT_LOAD FILEHDR PHDRS FLAGS(5);
  runtime_data PT_LOAD FLAGS(6);
  code PT_LOAD FLAGS(5);
  data PT_LOAD FLAGS(6);
  thread_data PT_TLS;
  stack PT_GNU_STACK FLAGS(6);
}
SECTIONS {
  .mincc_program 0x3f0400 : { *(.mincc_program) } :runtime_code
  .tdata : { *(.tdata) } :runtime_code :thread_data
  .runtime.code 0x400000 : { *(.runtime.code) } :runtime_code
  .runtime.data mincc_image_data : { *(.runtime.data) } :runtime_data
  .runtime.bss : { *(.runtime.bss) } :runtime_data

  . = ALIGN(0x10000);
  .text : { *(.text .text.*) } :code
  .rodata : { *(.rodata .rodata.*) } :code
  .eh_frame : { *(.eh_frame) } :code
  . += CONSTANT(MAXPAGESIZE);
  .data : { *(.data .data.*) QUAD(0) /* qemu refuses an empty segment */ } :data
  .bss : { *(.bss .bss.* COMMON) } :data
  /DISCARD/ : { *(.note.*) *(.riscv.attributes) }
}
