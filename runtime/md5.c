// MD5 (RFC 1321), for Digest and for seeding Random. Every target is little-endian, as MD5's words are.
#include <math.h>
#include <stdint.h>
#include <string.h>

enum { BLOCK_SIZE = 64, STEPS = 64 };

/// The RFC defines each step's constant by a sine.
static const uint32_t* step_constants(void) {
  static uint32_t constants[STEPS];
  if (constants[0] == 0)
    for (int step = 0; step < STEPS; step++) constants[step] = (uint32_t)(fabs(sin(step + 1)) * 0x1p32);
  return constants;
}

static void add_block(uint32_t state[4], const char* block) {
  static const int rotations[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
  const uint32_t* constants = step_constants();
  uint32_t words[16], a = state[0], b = state[1], c = state[2], d = state[3];
  memcpy(words, block, sizeof words);
#pragma GCC unroll 64
  for (int step = 0; step < STEPS; step++) {
    const int round = step / 16, rotation = rotations[round][step % 4];
    const uint32_t mixed[] = {d ^ (b & (c ^ d)), c ^ (d & (b ^ c)), b ^ c ^ d, c ^ (b | ~d)};
    const int word[] = {step, 5 * step + 1, 3 * step + 5, 7 * step};
    const uint32_t sum = a + constants[step] + words[word[round] % 16] + mixed[round];
    a = d, d = c, c = b;
    b += sum << rotation | sum >> (32 - rotation);
  }
  state[0] += a, state[1] += b, state[2] += c, state[3] += d;
}

/// Writes the 16 bytes of the digest of `count` bytes of `message` from `start`.
void mincc_md5(const char* message, long start, long count, char* digest) {
  uint32_t state[4] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
  const uint64_t bit_count = 8 * (uint64_t)count;
  for (message += start; count >= BLOCK_SIZE; message += BLOCK_SIZE, count -= BLOCK_SIZE)
    add_block(state, message);

  char tail[2 * BLOCK_SIZE] = {0};
  const size_t tail_size = (size_t)count + sizeof bit_count < BLOCK_SIZE ? BLOCK_SIZE : 2 * BLOCK_SIZE;
  memcpy(tail, message, (size_t)count);
  tail[count] = (char)0x80;
  memcpy(tail + tail_size - sizeof bit_count, &bit_count, sizeof bit_count);
  for (size_t offset = 0; offset < tail_size; offset += BLOCK_SIZE) add_block(state, tail + offset);
  memcpy(digest, state, sizeof state);
}
