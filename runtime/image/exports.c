// The C library's functions that the prelinked runtime offers to programs. The library chooses among versions
// of them at start-up, so they have no address of their own; `pack.sh` gives each wrapper its function's
// name.
#include <math.h>

#define EXPORT(name, parameters, arguments) \
  double exported_##name parameters { return name arguments; }
#define UNARY(name) EXPORT(name, (double x), (x))
#define BINARY(name) EXPORT(name, (double x, double y), (x, y))

// clang-format off
UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan)
UNARY(sinh) UNARY(cosh) UNARY(tanh) UNARY(exp) UNARY(exp2) UNARY(expm1)
UNARY(log) UNARY(log2) UNARY(log10) UNARY(log1p) UNARY(cbrt)
UNARY(floor) UNARY(ceil) UNARY(round) UNARY(trunc) UNARY(erf) UNARY(erfc)
UNARY(asinh) UNARY(acosh) UNARY(atanh) BINARY(nextafter)
BINARY(atan2) BINARY(pow) BINARY(fmod) BINARY(hypot) BINARY(copysign)
EXPORT(ldexp, (double x, int n), (x, n))
EXPORT(fma, (double x, double y, double z), (x, y, z))
