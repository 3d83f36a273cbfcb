// The text buffer, and the conversions of strings and characters that write to it.
#include "text.h"

#include <errno.h>
#include <stdlib.h>

#include "runtime.h"

static char first_bytes[4096];
struct text mincc_text = {first_bytes, 0, sizeof first_bytes};

void mincc_grow_text(size_t extra) {
  const size_t capacity = 2 * mincc_text.length + extra + sizeof first_bytes;
  const int is_first = mincc_text.bytes == first_bytes;
  char* bytes = realloc(is_first ? NULL : mincc_text.bytes, capacity);
  if (!bytes) mincc_out_of_memory();
  if (is_first) memcpy(bytes, first_bytes, mincc_text.length);
  mincc_text.bytes = bytes;
  mincc_text.capacity = capacity;
}

void mincc_add_text(const char* bytes, size_t count) {
  char* end = text_reserve(count);
  mincc_text.length += count;
  memcpy(end, bytes, count);
}

void mincc_insert_text(size_t position, size_t count, char filler) {
  text_reserve(count);
  char* gap = mincc_text.bytes + position;
  memmove(gap + count, gap, mincc_text.length - position);
  memset(gap, filler, count);
  mincc_text.length += count;
}

long mincc_text_length(void) { return (long)mincc_text.length; }

/// Empties the text into `target`, which has room for it at `position`.
void mincc_move_text(char* target, long position) {
  const size_t count = mincc_text.length;
  mincc_text.length = 0;
  memcpy(target + position, mincc_text.bytes, count);
}

void mincc_drop_text(void) { mincc_text.length = 0; }

long mincc_system_error(const char* subject) {
  const char* reason = strerror(errno);
  mincc_text.length = 0;
  if (subject) {
    text_add_string(subject);
    text_add_string(": ");
  }
  text_add_string(reason);
  return -1;
}

int mincc_is_system_name(const char* string) {
  if ((long)strlen(string) == mincc_length(string)) return 1;
  errno = ENOENT;
  return 0;
}

/// Zeros go after a sign, or after the "0x" of a field without one.
static size_t length_of_prefix(const char* field, size_t length) {
  if (length > 0 && (field[0] == '-' || field[0] == '+' || field[0] == ' ')) return 1;
  return length > 1 && field[0] == '0' && (field[1] == 'x' || field[1] == 'X') ? 2 : 0;
}

void mincc_pad_field(size_t start, long flags, long width) {
  const size_t length = mincc_text.length - start;
  const long missing = labs(width) - (long)length;
  if (missing <= 0) return;
  if (width < 0 || (flags & FLAG_LEFT))
    mincc_insert_text(mincc_text.length, (size_t)missing, ' ');
  else if (flags & FLAG_ZEROS)
    mincc_insert_text(start + length_of_prefix(mincc_text.bytes + start, length), (size_t)missing, '0');
  else
    mincc_insert_text(start, (size_t)missing, ' ');
}

void mincc_put_char(long c) { text_add_char((char)c); }
void mincc_put_string(const char* string) { mincc_add_text(string, (size_t)mincc_length(string)); }

static int is_plain(long c, long quote) { return c >= ' ' && c <= '~' && c != quote && c != '\\'; }

/// Writes `c` as it would stand in an OCaml literal between two `quote`s.
void mincc_put_escaped(long c, long quote) {
  const char letter = c == '\n' ? 'n' : c == '\t' ? 't' : c == '\r' ? 'r' : c == '\b' ? 'b' : 0;
  if (letter || c == quote || c == '\\') {
    text_add_char('\\');
    text_add_char(letter ? letter : (char)c);
  } else if (is_plain(c, quote)) {
    text_add_char((char)c);
  } else {
    const char code[] = {'\\', (char)('0' + c / 100), (char)('0' + c / 10 % 10), (char)('0' + c % 10)};
    mincc_add_text(code, sizeof code);
  }
}

void mincc_put_escaped_string(const char* string) {
  for (long i = 0, length = mincc_length(string); i < length; i++) {
    if (is_plain(string[i], '"'))
      text_add_char(string[i]);
    else
      mincc_put_escaped((unsigned char)string[i], '"');
  }
}

/// %C
void mincc_put_char_literal(long c) {
  text_add_char('\'');
  mincc_put_escaped(c, '\'');
  text_add_char('\'');
}

/// %s and %S
void mincc_format_string(long conversion, long flags, long width, const char* string) {
  const size_t start = mincc_text.length;
  if (conversion == 'S') {
    text_add_char('"');
    mincc_put_escaped_string(string);
    text_add_char('"');
  } else {
    mincc_put_string(string);
  }
  mincc_pad_field(start, flags & FLAG_LEFT, width);
}

/// %B
void mincc_format_bool(long flags, long width, long value) {
  const size_t start = mincc_text.length;
  text_add_string(value ? "true" : "false");
  mincc_pad_field(start, flags & FLAG_LEFT, width);
}
