// The loops over strings that C does faster than ML: with vector instructions, or in 32-bit arithmetic.
#include <stdint.h>
#include <string.h>

#include "runtime.h"

void mincc_fill(char* bytes, long start, long count, long c) { memset(bytes + start, (int)c, (size_t)count); }

/// The index of the first `c` at or after `start`, or -1.
long mincc_find_byte(const char* string, long start, long c) {
  const char* found = memchr(string + start, (int)c, (size_t)(mincc_length(string) - start));
  return found ? found - string : -1;
}

/// -1, 0 or 1.
long mincc_compare_strings(const char* a, const char* b) {
  const long a_length = mincc_length(a), b_length = mincc_length(b);
  const int order = memcmp(a, b, (size_t)(a_length < b_length ? a_length : b_length));
  const long difference = order ? order : a_length - b_length;
  return (difference > 0) - (difference < 0);
}

static uint32_t rotate(uint32_t word, int count) { return word << count | word >> (32 - count); }

/// A round of MurmurHash3, as `mix_word` in the prelude.
static uint32_t mix_word(uint32_t hash, uint32_t word) {
  return rotate(hash ^ rotate(word * 0xcc9e2d51, 15) * 0x1b873593, 13) * 5 + 0xe6546b64;
}

/// A string's share of Hashtbl.hash. Zeros fill its last word.
long mincc_mix_string(long so_far, const char* string) {
  const long length = mincc_length(string);
  uint32_t hash = (uint32_t)so_far, word;
  for (long i = 0; i < length; i += sizeof word) {
    memcpy(&word, string + i, sizeof word);
    hash = mix_word(hash, word);
  }
  return hash ^ (uint32_t)length;
}
