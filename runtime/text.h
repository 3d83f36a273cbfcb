// The text buffer. The library formats into it, and C functions return strings and error messages in
// it, since C cannot allocate in the heap. Whoever fills it empties it before any other ML code runs.
#pragma once

#include <stddef.h>
#include <string.h>

struct text {
  char* bytes;
  size_t length, capacity;
};
extern struct text mincc_text;

void mincc_grow_text(size_t extra);

/// Makes room for `count` more bytes, and returns where they go. The caller adds to the length.
static inline char* text_reserve(size_t count) {
  if (count > mincc_text.capacity - mincc_text.length) mincc_grow_text(count);
  return mincc_text.bytes + mincc_text.length;
}

static inline void text_add_char(char c) {
  *text_reserve(1) = c;
  mincc_text.length++;
}

void mincc_add_text(const char* bytes, size_t count);
static inline void text_add_string(const char* string) { mincc_add_text(string, strlen(string)); }

/// Replaces the text by the message for `errno`, after `subject` unless that is null. Returns -1.
long mincc_system_error(const char* subject);

/// Whether an ML string can be given to the system, which would cut it at a zero byte. Sets `errno` if not.
int mincc_is_system_name(const char* string);

/// The flags of a conversion, as src/typing/format.cpp numbers them.
enum { FLAG_LEFT = 1, FLAG_ZEROS = 2, FLAG_PLUS = 4, FLAG_SPACE = 8, FLAG_ALTERNATE = 16 };

/// Inserts `count` copies of `filler` at `position`.
void mincc_insert_text(size_t position, size_t count, char filler);

/// Pads the field that runs from `start` to the end of the text. A negative width pads on the right.
void mincc_pad_field(size_t start, long flags, long width);
