// Text to numbers, as OCaml's int_of_string and float_of_string read them. A parser that fails returns
// zero, and only then does the library need to ask mincc_parse_failed.
#include <stdint.h>
#include <stdlib.h>

#include "runtime.h"
#include "text.h"

static int failed;

long mincc_parse_failed(void) { return failed; }

static unsigned digit_value(char c) {
  if (c >= '0' && c <= '9') return (unsigned)(c - '0');
  const int lower = c | 32;
  return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10) : 16;
}

/// The base that a prefix such as "0x" gives, or 0. The zero byte after the string makes it safe to look.
static unsigned base_of_prefix(const char* text) {
  if (text[0] != '0') return 0;
  switch (text[1] | 32) {
    case 'x': return 16;
    case 'u': return 10;
    case 'o': return 8;
    case 'b': return 2;
    default: return 0;
  }
}

/// An integer of `bits` bits. Digits after a prefix may use the sign bit too.
int64_t mincc_parse_integer(const char* text, long bits) {
  const char* end = text + mincc_length(text);
  const int is_negative = *text == '-';
  if (is_negative || *text == '+') text++;
  const unsigned prefix_base = base_of_prefix(text), base = prefix_base ? prefix_base : 10;
  if (prefix_base) text += 2;

  failed = 1;
  if (digit_value(*text) >= base) return 0;
  uint64_t value = 0;
  for (; text < end; text++) {
    if (*text == '_') continue;
    const unsigned digit = digit_value(*text);
    if (digit >= base || __builtin_mul_overflow(value, base, &value) ||
        __builtin_add_overflow(value, digit, &value))
      return 0;
  }
  const uint64_t sign_bit = (uint64_t)1 << (bits - 1);
  if (value > (prefix_base ? 2 * sign_bit - 1 : sign_bit - !is_negative)) return 0;
  failed = 0;
  return (int64_t)((is_negative ? -value : value) << (64 - bits)) >> (64 - bits);
}

/// Up to 18 decimal digits, the usual case, cannot overflow.
long mincc_parse_int(const char* text) {
  const long length = mincc_length(text);
  long count = 0, value = 0;
  for (; count < 18 && text[count] >= '0' && text[count] <= '9'; count++)
    value = 10 * value + (text[count] - '0');
  if (count == 0 || count < length) return mincc_parse_integer(text, 63);
  failed = 0;
  return value;
}

/// Up to 15 digits with a point among them: both they and the power of ten are exact floats, so one
/// division rounds correctly.
static int try_parse_short_decimal(const char* text, const char* end, double* result) {
  const int is_negative = *text == '-';
  text += is_negative;
  if (end - text > 15) return 0;
  int64_t digits = 0, divisor = 1;
  int has_point = 0, has_digit = 0;
  for (; text < end; text++) {
    if (*text == '.' && !has_point) {
      has_point = 1;
      continue;
    }
    if (digit_value(*text) > 9) return 0;
    has_digit = 1;
    digits = 10 * digits + (*text - '0');
    if (has_point) divisor *= 10;
  }
  *result = (is_negative ? -(double)digits : (double)digits) / (double)divisor;
  return has_digit;
}

double mincc_parse_float(const char* text) {
  const size_t length = (size_t)mincc_length(text);
  double result;
  failed = 0;
  if (try_parse_short_decimal(text, text + length, &result)) return result;

  char *copy = text_reserve(length + 1), *end = copy, *stop;
  for (size_t i = 0; i < length; i++)
    if (text[i] != '_') *end++ = text[i];
  *end = '\0';
  result = strtod(copy, &stop);
  failed = stop == copy || stop != end;
  return failed ? 0 : result;
}
