#include "support/render.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/unicode.hpp"

namespace mincc {
namespace {

constexpr std::size_t tab_width = 8;
constexpr std::size_t context_bytes = 120;  ///< how much of a very long line is shown on each side
constexpr int most_lines = 4;               ///< of a span; the rest are left out

constexpr std::string_view bold = "1", red = "1;31", magenta = "1;35", cyan = "1;36", green = "1;32",
                           blue = "34";

/// Control characters could drive the terminal, and the others are invisible or reorder the line.
bool is_unprintable(char32_t code) {
  return code < 0x20 || (0x7f <= code && code < 0xa0) || (0x200b <= code && code <= 0x200f) ||
         (0x2028 <= code && code <= 0x202e) || (0x2066 <= code && code <= 0x2069) || code == 0xfeff;
}

/// Text that is safe to print and whose width is known. What is not printable UTF-8 becomes U+FFFD.
struct Display {
  std::string text;
  std::size_t width = 0;

  void append(std::string_view bytes) {
    while (!bytes.empty()) {
      const auto character = decode_utf8(bytes);
      const std::size_t size = character ? character->size : 1;
      if (bytes[0] == '\t')
        put(std::string(tab_width - width % tab_width, ' '), tab_width - width % tab_width);
      else if (!character || is_unprintable(character->code))
        put("\xef\xbf\xbd", 1);
      else
        put(bytes.substr(0, size), display_width(character->code));
      bytes.remove_prefix(size);
    }
  }

  void put(std::string_view piece, std::size_t cells) {
    text += piece;
    width += cells;
  }
};

/// A message may quote the source, and may have several lines.
std::string printable(std::string_view message) {
  Display display;
  for (auto end = message.find('\n'); end != message.npos; end = message.find('\n')) {
    display.append(message.substr(0, end));
    display.put("\n", 0);
    message.remove_prefix(end + 1);
  }
  display.append(message);
  return display.text;
}

/// A line, cut at the ends of the part that a span covers.
struct MarkedLine {
  std::string_view before, marked, after;
};

/// The line around the byte `begin` of the file, marked from there to `end` or to its own end.
MarkedLine line_at(std::string_view text, std::size_t begin, std::size_t end) {
  std::size_t first = begin == 0 ? 0 : text.rfind('\n', begin - 1) + 1;
  if (first == 0 && begin >= 3 && text.starts_with("\xef\xbb\xbf")) first = 3;
  std::size_t last = std::min(text.find('\n', begin), text.size());
  if (last > begin && text[last - 1] == '\r') --last;
  end = std::clamp(end, begin, last);
  return {text.substr(first, begin - first), text.substr(begin, end - begin), text.substr(end, last - end)};
}

/// Editors count columns in characters, from 1.
std::size_t column_after(std::string_view before) {
  if (!is_utf8(before)) return before.size() + 1;
  return std::ranges::count_if(before, [](char byte) { return (byte & 0xc0) != 0x80; }) + 1;
}

class Renderer {
 public:
  Renderer(const Sources& sources, Colour colour) : sources_(sources), colour_(colour) {}

  std::string render(const Diagnostic& diagnostic) && {
    const bool is_error = diagnostic.severity == Diagnostic::Severity::Error;
    section(diagnostic.location, is_error ? "error" : "warning", is_error ? red : magenta,
            diagnostic.message);
    for (const auto& [location, message] : diagnostic.notes) section(location, "note", cyan, message);
    for (const std::string& hint : diagnostic.hints) section({}, "hint", green, hint);
    return std::move(text_);
  }

 private:
  std::string painted(std::string_view style, std::string_view text) const {
    return colour_ == Colour::On ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
  }

  void section(Location location, std::string_view title, std::string_view style, std::string_view message) {
    if (location) text_ += painted(bold, place(location)) + " ";
    text_ += fmt::format("{} {}\n", painted(style, fmt::format("{}:", title)), printable(message));
    if (location) excerpt(location, style);
  }

  std::string place(Location location) const {
    const auto [file, line, column] = sources_.position(location);
    const std::size_t begin = location.begin - file->start;
    return fmt::format("{}:{}:{}:", printable(file->path), line,
                       column_after(line_at(file->text, begin, begin).before));
  }

  void excerpt(Location location, std::string_view style) {
    const auto [file, first_line, column] = sources_.position(location);
    const std::string_view text = file->text;
    const std::size_t end = std::max(location.begin, location.end) - file->start;
    std::size_t begin = location.begin - file->start;
    for (int line = first_line; line < first_line + most_lines; ++line) {
      const MarkedLine marked = line_at(text, begin, end);
      if (line == first_line || !marked.marked.empty()) underlined(line, marked, style);
      const std::size_t line_end = text.find('\n', begin);
      if (line_end == text.npos) return;
      begin = text.find_first_not_of(" \t", line_end + 1);
      if (begin >= end) return;
    }
    text_ += painted(blue, "      |") + " ...\n";
  }

  void underlined(int number, MarkedLine line, std::string_view style) {
    Display display;
    if (line.before.size() > context_bytes) {
      line.before.remove_prefix(line.before.size() - context_bytes);
      display.append("...");
    }
    display.append(line.before);
    const std::size_t indent = display.width;
    const bool is_cut = line.marked.size() > context_bytes;
    display.append(line.marked.substr(0, context_bytes));
    const std::string marks(std::max<std::size_t>(display.width - indent, 1), '^');
    if (!is_cut) display.append(line.after.substr(0, context_bytes));
    if (is_cut || line.after.size() > context_bytes) display.append("...");

    const std::string gutter = fmt::format("{:>5} |", number);
    text_ += fmt::format("{} {}\n", painted(blue, gutter), display.text);
    text_ += fmt::format("{} {}{}\n", painted(blue, fmt::format("{:>{}}", "|", gutter.size())),
                         std::string(indent, ' '), painted(style, marks));
  }

  const Sources& sources_;
  Colour colour_;
  std::string text_;
};

}  // namespace

std::string render(const Diagnostic& diagnostic, const Sources& sources, Colour colour) {
  return Renderer(sources, colour).render(diagnostic);
}

}  // namespace mincc
