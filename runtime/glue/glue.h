// Between C and the assembly in this folder, which adapts it to the conventions of generated code.
#pragma once

#include "frames.h"

// Defined in assembly.

/// Runs the program on the given stack, and exits.
_Noreturn void mincc_enter(char* stack_top);
/// The return addresses of the two entry points, and the handler that calls the second.
extern const char mincc_after_main[], mincc_after_uncaught[], mincc_last_handler[];

// Called from assembly. The heap pointer is passed both ways in `mincc_heap_pointer`.

typedef struct {
  const char* handler;
  char* stack_pointer;
} Landing;

Landing mincc_unwind(Object exception, const char* return_address, char* stack_pointer, const char* link);
/// `registers` holds the integer registers by number.
void mincc_refill(Object* registers, const char* return_address, char* stack_pointer, const char* link);
Object mincc_new_array(Word doubled_length, Word shape, const char* return_address, char* stack_pointer);
void mincc_make_room_to_remember(void);
