// The parts of a Printf or Scanf format.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/source.hpp"

namespace mincc::typing::formats {

/// A width or a precision: absent, written in the format, or given by an argument (`*`).
struct FormatSize {
  std::optional<std::int64_t> written;
  bool is_argument = false;

  explicit operator bool() const { return written || is_argument; }
};

/// `%[flags][width][.precision]letter`.
struct Conversion {
  /// As runtime/text.h numbers them.
  enum Flag { Left = 1, Zeros = 2, Plus = 4, Space = 8, Alternate = 16 };
  enum class Kind {
    Int,
    Int32,
    Int64,
    Float,
    String,
    Char,
    Bool,
    Counter,  ///< %n %l %L %N
    Members,  ///< %[a-z]
    Printer,  ///< %a
    Action,   ///< %t
    Reader,   ///< %r
    Flush,    ///< %!
    Nothing,  ///< %,
  };

  Kind kind = Kind::Nothing;
  char letter = 0;
  int flags = 0;
  bool is_skipped = false;  ///< `%_d`: Scanf reads it and drops it
  FormatSize width, precision;
  std::bitset<256> members;
};

struct FormatPiece {
  std::string text;  ///< what comes before the conversion, with `%%` and `%@` decoded
  Conversion conversion;
};

/// Text at the end is a last piece, whose conversion is Nothing. `location` is that of the literal.
/// Throws CompileError.
std::vector<FormatPiece> parse_format(std::string_view format, Location location);

}  // namespace mincc::typing::formats
