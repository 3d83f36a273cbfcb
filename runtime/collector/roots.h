// The pointers into the heap from outside it.
#pragma once

#include "frames.h"

/// The program, stopped at a site.
typedef struct {
  Position position;
  Object* registers;  ///< by number; only at mincc_collect
} Mutator;

/// Visits the live registers and frame slots. Returns the depth of the stack in bytes.
SPECIALISED size_t visit_stack(const Mutator* mutator, Visitor visit, void* context) {
  visit(&mincc_last_raise.exception, context);
  Position position = mutator->position;
  const Frame* frame = frame_at(position);
  for (uint32_t live = frame->layout->registers; live; live &= live - 1)
    visit(&mutator->registers[__builtin_ctz(live)], context);
  while (frame->layout) {
    const Layout* layout = frame->layout;
    for (uint32_t i = 0; i < layout->slot_count; i++)
      visit((Object*)(position.stack_pointer + layout->slots[i]), context);
    position = caller_of(position, frame);
    frame = frame_at(position);
  }
  return position.stack_pointer - mutator->position.stack_pointer;
}

/// Visits the static objects too.
SPECIALISED size_t visit_roots(const Mutator* mutator, Visitor visit, void* context) {
  for (size_t i = 0; i < mincc_program.root_count; i++)
    visit_fields(mincc_program.roots[i], mincc_program.roots[i][-1], visit, context);
  return visit_stack(mutator, visit, context);
}
