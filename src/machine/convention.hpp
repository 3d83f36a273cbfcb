// mincc's own calling convention, and what a caller may assume about each function.
//
// Arguments and results take the allocatable registers of their bank in order, and the rest pass through one
// static buffer. So no argument lives in a frame, and every tail call is a jump. No register is saved by the
// callee: a caller keeps values in the registers that the callee is known to leave alone.
#pragma once

#include "machine/code.hpp"

namespace mincc::machine {

/// Hands out the registers for a list of arguments or results.
class ArgumentRegisters {
 public:
  explicit ArgumentRegisters(Convention order) : order_(order) {}

  /// `no_register` once the bank is used up.
  Register next(ir::Type type) {
    const Bank bank = bank_of(type);
    return taken_[bank] < order_[bank].size() ? order_[bank][taken_[bank]++] : no_register;
  }

 private:
  Convention order_;
  std::array<std::size_t, 2> taken_{};
};

/// The default is what to assume about an unknown function.
struct Summary {
  /// These two describe only the runs that return: a handler expects nothing of the registers.
  RegisterSet clobbers = RegisterSet::all();
  bool collects = true;
  /// Whether it may collect or raise at all.
  bool needs_site = true;
};
using Summaries = IdVector<ir::SymbolId, Summary>;

/// Whether the function may collect or raise, by itself or in a callee.
bool needs_site(const blocks::Function& function, const Summaries& summaries);

/// Adds what allocated `code` does to `summary`. Calls within the group that shares the summary add nothing.
void summarise(const Code& code, const std::function<bool(ir::SymbolId)>& is_in_group, Summary& summary);

}  // namespace mincc::machine
