// Looks up return addresses, and unwinds the stack to a handler. Entering a `try` costs nothing; a raise
// costs a cached lookup for each frame that it leaves.
#include "frames.h"

#include "glue/glue.h"
#include "runtime.h"

Frame mincc_frame_cache[FRAME_CACHE_SIZE];
struct LastRaise mincc_last_raise;

static const Site* find_site(size_t return_offset) {
  const Site* site = mincc_program.sites;
  for (size_t count = mincc_program.site_count; count > 1; count -= count / 2)
    if (site[count / 2].return_offset <= return_offset) site += count / 2;
  if (mincc_program.site_count == 0 || site->return_offset != return_offset)
    mincc_fatal("internal error: a return address has no site");
  return site;
}

__attribute__((noinline, cold)) void mincc_decode_frame(const char* return_address, Frame* frame) {
  if (return_address == mincc_after_main || return_address == mincc_after_uncaught) {
    *frame = (Frame){.return_address = return_address, .handler = mincc_last_handler};
    return;
  }
  const Site* site = find_site(return_address - mincc_program.code);
  const Layout* layout = (const Layout*)(mincc_program.layouts + site->layout);
  const char* handler = site->handler_offset ? mincc_program.code + site->handler_offset : NULL;
  *frame = (Frame){return_address, handler, layout, layout->frame_bytes, site->detail};
}

Landing mincc_unwind(Object exception, const char* return_address, char* stack_pointer, const char* link) {
  Position position = {return_address, stack_pointer, link};
  const Frame* frame = frame_at(position);
  if (frame->detail || exception != mincc_last_raise.exception)
    mincc_last_raise = (struct LastRaise){exception, frame->detail};
  while (!frame->handler) {
    position = caller_of(position, frame);
    frame = frame_at(position);
  }
  return (Landing){frame->handler, position.stack_pointer};
}
