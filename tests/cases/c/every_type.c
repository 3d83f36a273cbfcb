// The C half of every_type.ml.
#include <stdint.h>
#include <string.h>

long test_difference(long a, long b) { return a - b; }
long test_is_odd(long n) { return n & 1; }
long test_choose(long flag, long yes, long no) { return flag ? yes : no; }
long test_next_letter(long letter) { return letter + 1; }
int64_t test_swap_halves(int64_t n) { return (int64_t)((uint64_t)n << 32 | (uint64_t)n >> 32); }
long test_length(const char* text) { return (long)strlen(text); }

double test_weigh(long a, double b, long c, double d, long e, double f, long g, double h, long i, long j) {
  return (double)(a + 3 * c + 5 * e + 7 * g + 9 * i + 11 * j) + 2 * b + 4 * d + 6 * f + 8 * h;
}

void test_fill(char* bytes, long count, long letter) { memset(bytes, (int)letter, count); }

void test_running_sums(long* numbers, long count) {
  for (long i = 1; i < count; i++) numbers[i] += numbers[i - 1];
}

double test_scale(double* numbers, long count, double factor) {
  double sum = 0;
  for (long i = 0; i < count; i++) sum += numbers[i] *= factor;
  return sum;
}

long test_tick(void) {
  static long ticks;
  return ++ticks;
}
