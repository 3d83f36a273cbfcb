// What the registers hold at one point of a function. A live value that is in none of them is at home.
#pragma once

#include "machine/code.hpp"

namespace mincc::machine {

struct RegisterFile {
  RegisterSet occupied;
  /// The occupied registers whose value is at home too, so that it can be dropped without a store.
  RegisterSet saved;
  std::array<ValueId, register_count> values;

  ValueId operator[](Register reg) const { return values[reg]; }
  Register find(ValueId value) const {
    for (const Register reg : occupied)
      if (values[reg] == value) return reg;
    return no_register;
  }
  /// Whether the live `value` can be read from its home.
  bool is_at_home(ValueId value) const {
    const Register reg = find(value);
    return reg == no_register || saved.contains(reg);
  }
  void assign(Register reg, ValueId value, bool is_saved) {
    values[reg] = value;
    occupied.insert(reg);
    is_saved ? saved.insert(reg) : saved.erase(reg);
  }
  void release(Register reg) {
    occupied.erase(reg);
    saved.erase(reg);
  }
};

}  // namespace mincc::machine
