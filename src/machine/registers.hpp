// Physical registers, and the table in which a target describes its own.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "ir/value.hpp"

namespace mincc::machine {

/// General registers have their hardware numbers; floating-point registers have theirs plus 32.
using Register = std::uint8_t;
constexpr Register first_float_register = 32, register_count = 64, no_register = 64;

/// A kind of register, and an index into the tables that have an entry for each kind.
enum Bank : std::uint8_t { general_bank, float_bank };
inline constexpr std::array<Bank, 2> banks{general_bank, float_bank};

constexpr Bank bank_of(Register reg) { return reg < first_float_register ? general_bank : float_bank; }
constexpr Bank bank_of(ir::Type type) { return type == ir::Type::Float ? float_bank : general_bank; }

/// A set of registers. It never contains `no_register`, and adding that does nothing.
struct RegisterSet {
  std::uint64_t bits = 0;

  static constexpr RegisterSet all() { return {~std::uint64_t{0}}; }
  static constexpr RegisterSet only(Register reg) { return {std::uint64_t{reg != no_register} << reg % 64}; }
  static RegisterSet of(const std::vector<Register>& registers) {
    RegisterSet set;
    for (const Register reg : registers) set.insert(reg);
    return set;
  }

  bool contains(Register reg) const { return (bits & only(reg).bits) != 0; }
  bool empty() const { return bits == 0; }
  int size() const { return std::popcount(bits); }
  void insert(Register reg) { bits |= only(reg).bits; }
  void erase(Register reg) { bits &= ~only(reg).bits; }
  void operator|=(RegisterSet other) { bits |= other.bits; }
  friend RegisterSet operator|(RegisterSet left, RegisterSet right) { return {left.bits | right.bits}; }
  friend RegisterSet operator&(RegisterSet left, RegisterSet right) { return {left.bits & right.bits}; }
  friend RegisterSet operator-(RegisterSet left, RegisterSet right) { return {left.bits & ~right.bits}; }
  friend bool operator==(RegisterSet, RegisterSet) = default;

  struct Iterator {
    std::uint64_t rest;
    Register operator*() const { return static_cast<Register>(std::countr_zero(rest)); }
    void operator++() { rest &= rest - 1; }
    bool operator==(const Iterator&) const = default;
  };
  Iterator begin() const { return {bits}; }
  Iterator end() const { return {0}; }
};

/// For each bank, the registers that a list of values takes in turn.
using Convention = std::array<std::span<const Register>, 2>;

struct Registers {
  /// What the allocator may use, best first. Scratch registers for the target's own sequences are left out.
  std::array<std::vector<Register>, 2> allocatable;
  std::array<std::vector<Register>, 2> c_arguments;
  std::array<Register, 2> c_result;
  RegisterSet c_preserved;
  Register heap_pointer;

  RegisterSet all_allocatable() const {
    return RegisterSet::of(allocatable[general_bank]) | RegisterSet::of(allocatable[float_bank]);
  }
  /// Arguments and results take these in order. One general register stays free, to call a closure through.
  Convention own_convention() const {
    return {std::span(allocatable[general_bank]).first(allocatable[general_bank].size() - 1),
            allocatable[float_bank]};
  }
  Convention c_convention() const { return {c_arguments[0], c_arguments[1]}; }
  Register exception() const { return allocatable[general_bank].front(); }
};

}  // namespace mincc::machine
