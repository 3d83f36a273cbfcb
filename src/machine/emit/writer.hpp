// The assembly file as it is written: lines, labels, and what ties them to the source.
#pragma once

#include <fmt/core.h>

#include <unordered_map>
#include <utility>

#include "machine/compile.hpp"
#include "machine/emit/profile.hpp"
#include "machine/target.hpp"

namespace mincc::machine {

/// Any bytes, in quotes, as the assembler reads them.
std::string quoted(std::string_view bytes);

/// Whether a comment shows the source line.
enum class Quotation { None, Line };

class Writer {
 public:
  Writer(const Target& target, const Sources& sources, const Options& options)
      : target_(target), sources_(sources), options_(options), profile_(target) {}

  Listing& listing() { return listing_; }
  Profile& profile() { return profile_; }

  /// Takes `count` numbers for local labels, and returns the first.
  std::size_t take_labels(std::size_t count) { return std::exchange(label_count_, label_count_ + count); }
  static std::string local_label(std::size_t number) { return ".L" + std::to_string(number); }
  std::string new_label() { return local_label(take_labels(1)); }

  void label(std::string_view name);
  /// Any text will do.
  void comment(std::string_view text);
  void blank_line() { listing_.text += '\n'; }
  template <class... Arguments>
  void directive(std::string_view format, const Arguments&... arguments) {
    write_line(fmt::vformat(format, fmt::make_format_args(arguments...)));
  }
  /// Instructions, labels and directives, with `;` between them.
  void code(std::string_view lines);
  /// Pads the code for speed, unless the file already has a great deal of padding.
  void align(std::string_view directive);
  /// Says where the code that follows comes from.
  void locate(Location location, Quotation quotation = Quotation::Line);

  void begin_function(const std::string& symbol, Location location);
  void end_function(const std::string& symbol);
  /// Tells debuggers how many bytes of stack the function now holds.
  void describe_frame(std::int64_t bytes);

 private:
  void write_instruction(std::string_view line);
  void write_line(std::string_view line);
  void write_lines(std::string_view lines);
  void quote_source(const Position& position);
  void write_line_number(const Position& position);

  const Target& target_;
  const Sources& sources_;
  const Options& options_;
  Listing listing_;
  Profile profile_;
  std::size_t label_count_ = 0, alignment_count_ = 0;
  /// The last instruction, and where it is in the text.
  std::string previous_;
  std::size_t previous_start_ = 0, previous_end_ = SIZE_MAX;
  Location location_;
  Position position_{};
  std::int64_t frame_bytes_ = 0;
  std::unordered_map<const SourceFile*, std::size_t> file_numbers_;
};

}  // namespace mincc::machine
