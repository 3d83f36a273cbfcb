// The program's tables (docs/runtime.md), and how they lead from one stack frame to the next.
#pragma once

#include <stdint.h>

#include "collector/object.h"
#include "profile.h"

typedef struct {
  uint32_t return_offset, layout, handler_offset, detail;
} Site;

typedef struct {
  uint32_t frame_bytes, registers, slot_count, slots[];
} Layout;

extern const struct {
  const char *main, *uncaught, *code;
  const Site* sites;
  size_t site_count;
  const uint32_t* layouts;
  const char* locations;
  const Object* roots;
  size_t root_count;
  const ProfiledFunction* profiled;
  size_t profiled_count;
} mincc_program;

/// A site, decoded. Below the program's first frame is one with a handler and no layout.
typedef struct {
  const char* return_address;
  const char* handler;
  const Layout* layout;
  uint32_t frame_bytes, detail;
} Frame;

/// Where generated code stopped to call the runtime.
typedef struct {
  const char* return_address;
  char* stack_pointer;
  const char* link;  ///< the return address of a function without a frame
} Position;

enum { FRAME_CACHE_SIZE = 512 };
extern Frame mincc_frame_cache[FRAME_CACHE_SIZE];
void mincc_decode_frame(const char* return_address, Frame* frame);

/// The result lasts until the next call.
static inline const Frame* frame_at(Position position) {
  Frame* frame = &mincc_frame_cache[(uintptr_t)position.return_address / 4 % FRAME_CACHE_SIZE];
  if (UNLIKELY(frame->return_address != position.return_address))
    mincc_decode_frame(position.return_address, frame);
  return frame;
}

static inline Position caller_of(Position position, const Frame* frame) {
  position.stack_pointer += frame->frame_bytes;
  position.return_address = frame->frame_bytes ? ((const char**)position.stack_pointer)[-1] : position.link;
  return position;
}

/// The exception last raised, and an offset into `locations` that says where.
extern struct LastRaise {
  Object exception;
  uint32_t location;
} mincc_last_raise;
