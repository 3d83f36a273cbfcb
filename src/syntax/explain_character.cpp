// Names the characters that look harmless in an editor but are not part of the language.
#include <fmt/format.h>

#include "support/unicode.hpp"
#include "syntax/explain.hpp"

namespace mincc::syntax {
namespace {

struct LookAlike {
  char32_t first, last;
  const char* name;
  const char* cure;
};

constexpr LookAlike look_alikes[] = {
    {0x3000, 0x3000, "a full-width space", "replace it with an ordinary space"},
    {0x00a0, 0x00a0, "a no-break space", "replace it with an ordinary space"},
    {0x2000, 0x200a, "a typographic space", "replace it with an ordinary space"},
    {0x200b, 0x200f, "an invisible character", "delete it"},
    {0xfeff, 0xfeff, "a byte order mark", "delete it"},
    {0x2018, 0x2019, "a curly quote", "replace it with a straight quote, `'`"},
    {0x201c, 0x201e, "a curly quote", "replace it with a straight quote, `\"`"},
    {0x2010, 0x2015, "a typographic dash", "replace it with `-`"},
    {0x2212, 0x2212, "a typographic minus sign", "replace it with `-`"},
    {0x2192, 0x2192, "an arrow", "replace it with `->`"},
    {0x2190, 0x2190, "an arrow", "replace it with `<-`"},
    {0x00d7, 0x00d7, "a multiplication sign", "replace it with `*`"},
    {0xff01, 0xff5e, "a full-width character", "replace it with its ASCII form"},
};

constexpr const char* only_ascii = "outside comments and strings, a program is written in ASCII";

}  // namespace

Diagnostic explain_stray_character(const Cursor& cursor) {
  const std::string_view rest = cursor.rest();
  const auto stray = [&](std::size_t size, const std::string& what, const char* cure) {
    return Diagnostic{cursor.span(cursor.offset, size), what + " cannot stand here", {}, {cure}};
  };
  if (cursor.offset == 0 && (rest.starts_with("\xff\xfe") || rest.starts_with("\xfe\xff")))
    return {cursor.span(0, 2), "this file is saved as UTF-16", {}, {"save it as UTF-8"}};
  if (rest.starts_with("\xa1\xa1") || rest.starts_with("\x81\x40"))  // in EUC-JP and in Shift-JIS
    return stray(2, look_alikes[0].name, look_alikes[0].cure);
  if (rest.starts_with('\\')) return stray(1, "a backslash", "a function without a name is `fun x -> ...`");

  const auto character = decode_utf8(rest);
  if (!character || character->size == 1)
    return stray(1, fmt::format("the byte 0x{:02x}", static_cast<unsigned char>(rest[0])), only_ascii);
  const auto code = static_cast<unsigned>(character->code);
  for (const auto& [first, last, name, cure] : look_alikes)
    if (first <= code && code <= last)
      return stray(character->size, fmt::format("{} (U+{:04X})", name, code), cure);
  return stray(character->size, fmt::format("the character U+{:04X}", code), only_ascii);
}

}  // namespace mincc::syntax
