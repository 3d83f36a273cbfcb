// Counting for `run --profile`. A run is a stretch of instructions that is only ever executed whole. Each has
// one counter, and a table says what is in it; runtime/profile.c multiplies the two out as the program exits.
#pragma once

#include "machine/target.hpp"

namespace mincc::machine {

class Writer;

class Profile {
 public:
  explicit Profile(const Target& target) : target_(target) {}

  /// Returns the code that starts the function's first run, which counts its calls.
  std::string begin_function(const std::string& symbol);
  void end_run() { is_in_run_ = false; }
  /// Notes an instruction, and returns the code that must come before it.
  std::string count(std::string_view instruction);

  std::size_t function_count() const { return functions_.size(); }
  /// Writes the counters, and the table `.Lprofile`.
  void write_tables(Writer& writer) const;

 private:
  struct Function {
    std::string symbol;
    std::size_t first_run;
  };
  using Run = std::array<std::uint32_t, instruction_class_count>;

  std::string begin_run();

  const Target& target_;
  std::vector<Function> functions_;
  std::vector<Run> runs_;
  bool is_in_run_ = false;
};

}  // namespace mincc::machine
