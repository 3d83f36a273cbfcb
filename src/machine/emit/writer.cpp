#include "machine/emit/writer.hpp"

#include "machine/emit/spelling.hpp"

namespace mincc::machine {
namespace {

constexpr std::size_t longest_quotation = 80;

bool is_printable(char letter) { return letter >= ' ' && letter <= '~'; }

}  // namespace

std::string quoted(std::string_view bytes) {
  std::string text = "\"";
  for (const char letter : bytes) {
    if (is_printable(letter) && letter != '"' && letter != '\\')
      text += letter;
    else
      text += fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  }
  return text + '"';
}

void Writer::write_line(std::string_view line) {
  std::string& text = listing_.text;
  text += '\t';
  const std::size_t start = text.size();
  text += line;
  if (const std::size_t space = line.find(' '); space != std::string_view::npos) text[start + space] = '\t';
  text += '\n';
}

void Writer::write_lines(std::string_view lines) {
  for_each_line(lines, [&](std::string_view line) { write_line(line); });
}

void Writer::label(std::string_view name) {
  listing_.text.append(name).append(":\n");
  profile_.end_run();
}

void Writer::comment(std::string_view text) {
  listing_.text.append(target_.syntax.comment).append(" ");
  for (const char letter : text) listing_.text += is_printable(letter) ? letter : letter == '\t' ? ' ' : '?';
  listing_.text += '\n';
}

void Writer::code(std::string_view lines) {
  for_each_line(lines, [&](std::string_view line) {
    if (line.ends_with(':')) return label(line.substr(0, line.size() - 1));
    if (!line.starts_with('.')) return write_instruction(line);
    if (options_.debug || !line.starts_with(".cfi")) write_line(line);
  });
}

void Writer::write_instruction(std::string_view line) {
  std::string& text = listing_.text;
  if (const auto fused = text.size() == previous_end_ ? target_.fuse(previous_, line) : std::nullopt) {
    text.resize(previous_start_);
    write_line(*fused);
    previous_end_ = SIZE_MAX;
    return;
  }
  if (options_.profile) write_lines(profile_.count(line));
  listing_.mark(location_);
  previous_ = line;
  previous_start_ = text.size();
  write_line(line);
  previous_end_ = text.size();
}

void Writer::locate(Location location, Quotation quotation) {
  if (!location || location == location_) return;
  location_ = location;
  const Position position = sources_.position(location);
  if (position.file == position_.file && position.line == position_.line) return;
  position_ = position;
  if (quotation == Quotation::Line && !position.file->is_library) quote_source(position);
  if (options_.debug) write_line_number(position);
}

void Writer::quote_source(const Position& position) {
  const std::string_view source = position.file->text;
  // Only so much is looked at, since a generated program may be all on one line.
  const std::size_t column = position.column < int{longest_quotation} ? position.column : 0;
  std::string_view line = source.substr(location_.begin - position.file->start - column, longest_quotation);
  line = line.substr(0, line.find_first_of("\r\n"));
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  listing_.text += '\t';
  comment(fmt::format("line {}: {}", position.line, line));
}

void Writer::write_line_number(const Position& position) {
  const auto [file, is_new] = file_numbers_.try_emplace(position.file, file_numbers_.size() + 1);
  if (is_new) directive(".file {} {}", file->second, quoted(position.file->path));
  directive(".loc {} {}", file->second, position.line);
}

void Writer::align(std::string_view directive) {
  // GNU as sizes jumps in more passes the more padding lies between them, which takes quadratic time.
  constexpr std::size_t most_alignments = 2500;
  if (++alignment_count_ <= most_alignments) code(directive);
}

void Writer::begin_function(const std::string& symbol, Location location) {
  blank_line();
  listing_.begin_section(SymbolTable::plain_name(symbol));
  location_ = {};
  position_ = {};
  align(target_.syntax.align_function);
  directive(".type {}, %function", symbol);
  listing_.mark(location);
  label(symbol);
  code(".cfi_startproc");
  frame_bytes_ = target_.frame.link_register < 0 ? ir::word_bytes : 0;
  locate(location);
  if (options_.profile) write_lines(profile_.begin_function(symbol));
}

void Writer::end_function(const std::string& symbol) {
  location_ = {};
  code(".cfi_endproc");
  directive(".size {0}, .-{0}", symbol);
}

void Writer::describe_frame(std::int64_t bytes) {
  if (!options_.debug || std::exchange(frame_bytes_, bytes) == bytes) return;
  directive(".cfi_def_cfa_offset {}", bytes);
  if (const int link = target_.frame.link_register; link >= 0)
    directive(bytes == 0 ? ".cfi_restore {}" : ".cfi_offset {}, -8", link);
}

}  // namespace mincc::machine
