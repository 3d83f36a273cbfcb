// Lets a target list its registers by name.
#pragma once

#include <algorithm>
#include <span>
#include <sstream>

#include "machine/registers.hpp"

namespace mincc::target {

/// The registers that `text` names, with spaces between. `names` has every register's name, by number.
inline std::vector<machine::Register> registers_named(const std::string& text,
                                                      std::span<const std::string_view> names) {
  std::vector<machine::Register> registers;
  std::istringstream words(text);
  for (std::string word; words >> word;)
    registers.push_back(static_cast<machine::Register>(std::ranges::find(names, word) - names.begin()));
  return registers;
}

}  // namespace mincc::target
