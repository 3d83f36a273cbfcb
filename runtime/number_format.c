// Numbers to text, as OCaml's Printf writes them. A precision of NO_PRECISION means that none was given.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "text.h"

enum { NO_PRECISION = -1, MOST_DIGITS = 19 };

static const uint64_t powers_of_ten[MOST_DIGITS + 1] = {1u,
                                                        10u,
                                                        100u,
                                                        1000u,
                                                        10000u,
                                                        100000u,
                                                        1000000u,
                                                        10000000u,
                                                        100000000u,
                                                        1000000000u,
                                                        10000000000u,
                                                        100000000000u,
                                                        1000000000000u,
                                                        10000000000000u,
                                                        100000000000000u,
                                                        1000000000000000u,
                                                        10000000000000000u,
                                                        100000000000000000u,
                                                        1000000000000000000u,
                                                        10000000000000000000u};

// ---- Integers

static int count_digits(uint64_t value) {
  const int at_least = (64 - __builtin_clzll(value | 1)) * 1233 >> 12;  // 1233 / 4096 is about log10(2)
  return at_least + ((value | 1) >= powers_of_ten[at_least]);
}

/// Writes the last `count` decimal digits of `value`, two for each long division.
static inline void add_digits(uint64_t value, int count) {
  char* digits = text_reserve((size_t)count);
  mincc_text.length += (size_t)count;
  for (; count >= 2; value /= 100) {
    const unsigned pair = (unsigned)(value % 100);
    digits[--count] = (char)('0' + pair % 10);
    digits[--count] = (char)('0' + pair / 10);
  }
  if (count) digits[0] = (char)('0' + value % 10);
}

static void add_decimal(uint64_t value) { add_digits(value, count_digits(value)); }
static uint64_t magnitude(int64_t value) { return value < 0 ? -(uint64_t)value : (uint64_t)value; }

static void add_sign(int is_negative, long flags) {
  if (is_negative)
    text_add_char('-');
  else if (flags & (FLAG_PLUS | FLAG_SPACE))
    text_add_char(flags & FLAG_PLUS ? '+' : ' ');
}

static void add_in_power_of_two(uint64_t value, int digit_bits, int is_upper_case) {
  const char* digits = is_upper_case ? "0123456789ABCDEF" : "0123456789abcdef";
  const int top_bit = 63 - __builtin_clzll(value | 1);
  for (int shift = top_bit / digit_bits * digit_bits; shift >= 0; shift -= digit_bits)
    text_add_char(digits[value >> shift & ((1u << digit_bits) - 1)]);
}

static void group_by_thousands(size_t first_digit) {
  for (size_t position = mincc_text.length; position > first_digit + 3;) {
    position -= 3;
    mincc_insert_text(position, 1, '_');
  }
}

void mincc_put_int(long value) {
  add_sign(value < 0, 0);
  add_decimal(magnitude(value));
}

/// %d %i %u %x %X %o. `bits` is `value` as an unsigned number of its own size.
static void format_integer(long conversion, long flags, long width, long precision, int64_t value,
                           uint64_t bits) {
  const size_t start = mincc_text.length;
  const int is_signed = conversion == 'd' || conversion == 'i';
  const int is_decimal = is_signed || conversion == 'u';
  const int has_prefix = (flags & FLAG_ALTERNATE) && !is_decimal && bits != 0;
  if (is_signed) add_sign(value < 0, flags);
  if (has_prefix && conversion != 'o') text_add_string(conversion == 'x' ? "0x" : "0X");

  const size_t first_digit = mincc_text.length;
  if (has_prefix && conversion == 'o') text_add_char('0');
  if (is_decimal)
    add_decimal(is_signed ? magnitude(value) : bits);
  else
    add_in_power_of_two(bits, conversion == 'o' ? 3 : 4, conversion == 'X');
  if (is_decimal && (flags & FLAG_ALTERNATE)) group_by_thousands(first_digit);

  const long missing = precision - (long)(mincc_text.length - first_digit);
  if (missing > 0) mincc_insert_text(first_digit, (size_t)missing, '0');
  mincc_pad_field(start, precision == NO_PRECISION ? flags : flags & ~FLAG_ZEROS, width);
}

void mincc_format_int(long conversion, long flags, long width, long precision, long value) {
  format_integer(conversion, flags, width, precision, value, (uint64_t)value << 1 >> 1);
}

void mincc_format_int32(long conversion, long flags, long width, long precision, int64_t value) {
  format_integer(conversion, flags, width, precision, value, (uint32_t)value);
}

void mincc_format_int64(long conversion, long flags, long width, long precision, int64_t value) {
  format_integer(conversion, flags, width, precision, value, (uint64_t)value);
}

// ---- Floats. Each `add` function takes a float whose sign bit is clear.

enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };

/// A finite float is significand * 2^(exponent - 52).
struct binary {
  uint64_t significand;
  int exponent;
};

static struct binary decompose(double x) {
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  const uint64_t leading_one = (uint64_t)1 << FRACTION_BITS, fraction = bits & (leading_one - 1);
  const int biased = (int)(bits >> FRACTION_BITS);
  if (biased == 0) return (struct binary){fraction, fraction ? 1 - EXPONENT_BIAS : 0};
  return (struct binary){leading_one | fraction, biased - EXPONENT_BIAS};
}

static unsigned __int128 shift_rounding_to_even(unsigned __int128 value, int shift) {
  const unsigned __int128 half = (unsigned __int128)1 << (shift - 1);
  return (value + half - 1 + (value >> shift & 1)) >> shift;
}

/// x * 10^decimals, exactly rounded, when 128-bit arithmetic finds it and it has at most 19 digits.
static int scale(double x, long decimals, uint64_t* scaled) {
  const struct binary parts = decompose(x);
  const int shift = FRACTION_BITS - parts.exponent;
  if (decimals < 0 || decimals > MOST_DIGITS || shift < 1 || shift > 126) return 0;
  const unsigned __int128 rounded =
      shift_rounding_to_even((unsigned __int128)parts.significand * powers_of_ten[decimals], shift);
  *scaled = (uint64_t)rounded;
  return rounded < powers_of_ten[MOST_DIGITS];
}

static void add_scaled(uint64_t scaled, long decimals) {
  add_decimal(scaled / powers_of_ten[decimals]);
  if (decimals == 0) return;
  text_add_char('.');
  add_digits(scaled, (int)decimals);
}

/// The usual cases of %f, many times as fast as the C library.
static int try_add_fixed(double x, long decimals) {
  uint64_t scaled;
  if (!scale(x, decimals, &scaled)) return 0;
  add_scaled(scaled, decimals);
  return 1;
}

/// Rounds a positive x to `digits` significant digits, as scaled / 10^decimals, if `scale` can.
static int round_to_digits(double x, long digits, uint64_t* scaled, long* decimals) {
  if (digits < 1 || digits >= MOST_DIGITS || !(x > 0 && x < 1e18)) return 0;
  // The guess at the decimal exponent is right or one too small, which shows as a digit too many.
  for (*decimals = digits - 1 - (decompose(x).exponent * 1233 >> 12); scale(x, *decimals, scaled);
       --*decimals)
    if (*scaled < powers_of_ten[digits]) return 1;
  return 0;
}

/// The usual cases of %g: those that need no exponent.
static int try_add_general(double x, long digits) {
  if (x == 0) return try_add_fixed(x, 0);
  uint64_t scaled;
  long decimals;
  if (x < 1e-4 || !round_to_digits(x, digits, &scaled, &decimals)) return 0;
  for (; decimals > 0 && scaled % 10 == 0; decimals--) scaled /= 10;
  add_scaled(scaled, decimals);
  return 1;
}

/// The usual cases of %e.
static int try_add_scientific(double x, long precision) {
  uint64_t scaled;
  long decimals;
  if (!round_to_digits(x, precision + 1, &scaled, &decimals)) return 0;
  add_scaled(scaled, precision);
  text_add_char('e');
  add_sign(precision < decimals, FLAG_PLUS);
  add_digits(magnitude(precision - decimals), 2);
  return 1;
}

/// %f %e %E %g %G
static void add_decimal_float(long conversion, long precision, double x) {
  if (conversion == 'f' && try_add_fixed(x, precision)) return;
  if (conversion == 'e' && try_add_scientific(x, precision)) return;
  if ((conversion == 'g' || conversion == 'G') && try_add_general(x, precision)) return;
  const char format[] = {'%', '.', '*', (char)conversion, '\0'};
  const size_t room = (size_t)precision + 320;
  const int count = snprintf(text_reserve(room), room, format, (int)precision, x);
  if (count > 0 && (size_t)count < room) mincc_text.length += (size_t)count;
}

/// %h %H
static void add_hexadecimal_float(int is_upper_case, long precision, double x) {
  if (!isfinite(x)) {
    text_add_string(isnan(x) ? (is_upper_case ? "NAN" : "nan") : (is_upper_case ? "INFINITY" : "infinity"));
    return;
  }
  const struct binary parts = decompose(x);
  uint64_t significand = parts.significand;
  long digits = FRACTION_BITS / 4;
  if (precision == NO_PRECISION) {
    for (; digits > 0 && significand % 16 == 0; digits--) significand /= 16;
  } else if (precision < digits) {
    significand = (uint64_t)shift_rounding_to_even(significand, (int)(4 * (digits - precision)));
    digits = precision;
  }
  text_add_string(is_upper_case ? "0X" : "0x");
  for (long digit = digits; digit >= 0; digit--) {
    add_in_power_of_two(significand >> (4 * digit) & 15, 4, is_upper_case);
    if (digit == digits && digits > 0) text_add_char('.');
  }
  if (precision > digits) mincc_insert_text(mincc_text.length, (size_t)(precision - digits), '0');
  text_add_char(is_upper_case ? 'P' : 'p');
  add_sign(parts.exponent < 0, FLAG_PLUS);
  add_decimal(magnitude(parts.exponent));
}

/// %g, with a final point if it would otherwise read as an integer.
static void add_float_literal(long digits, double x) {
  size_t position = mincc_text.length;
  add_decimal_float('g', digits, x);
  while (position < mincc_text.length && (unsigned)(mincc_text.bytes[position] - '0') <= 9) position++;
  if (position == mincc_text.length) text_add_char('.');
}

/// string_of_float
void mincc_put_float(double x) {
  add_sign(signbit(x), 0);
  add_float_literal(12, fabs(x));
}

void mincc_format_float(long conversion, long flags, long width, long precision, double x) {
  const size_t start = mincc_text.length;
  if (conversion == 'F' && !isfinite(x)) {
    text_add_string(isnan(x) ? "nan" : x < 0 ? "neg_infinity" : "infinity");
  } else {
    add_sign(signbit(x), flags);
    if (conversion == 'h' || conversion == 'H' || (conversion == 'F' && (flags & FLAG_ALTERNATE)))
      add_hexadecimal_float(conversion == 'H', precision, fabs(x));
    else if (conversion == 'F')
      add_float_literal(precision == NO_PRECISION ? 12 : precision, fabs(x));
    else
      add_decimal_float(conversion, precision == NO_PRECISION ? 6 : precision, fabs(x));
  }
  mincc_pad_field(start, flags, width);
}
