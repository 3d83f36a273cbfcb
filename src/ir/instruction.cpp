#include "ir/instruction.hpp"

#include <algorithm>
#include <array>

namespace mincc::ir {
namespace {

// The types of results and operands are spelt with one letter each:
//     I an Int     W a Word     F a Float     P a Ptr     n any integer     a anything
//     i an integer, of one type throughout the instruction     t any type, one throughout the instruction
// A letter followed by * stands for any number of values.
struct Row {
  std::string_view name, results, operands;
  Effects effects;
  bool commutative = false;
};

constexpr Effects pure, guarded{.guarded = true}, allocates{.collects = true},
    loads{.reads = true, .guarded = true}, stores{.writes = true, .guarded = true},
    touches_memory{.reads = true, .writes = true, .guarded = true}, anything{true, true, true, true, true};

constexpr std::array<Row, opcode_count> opcodes{{
    {"Mov", "t", "t", pure},
    {"Opaque", "t", "t", touches_memory},
    {"Neg", "i", "i", pure},
    {"Add", "i", "ii", pure, true},
    {"Sub", "i", "ii", pure},
    {"Mul", "i", "ii", pure, true},
    {"And", "i", "ii", pure, true},
    {"Or", "i", "ii", pure, true},
    {"Xor", "i", "ii", pure, true},
    {"Div", "i", "ii", guarded},
    {"Mod", "i", "ii", guarded},
    {"SLL", "i", "in", pure},
    {"SLR", "i", "in", pure},
    {"SAR", "i", "in", pure},
    {"MulHigh", "W", "WW", pure, true},
    {"ToWord", "W", "I", pure},
    {"ToInt", "I", "W", pure},
    {"FNeg", "F", "F", pure},
    {"FAbs", "F", "F", pure},
    {"FSqrt", "F", "F", pure},
    {"FFloor", "F", "F", pure},
    {"FAdd", "F", "FF", pure, true},
    {"FSub", "F", "FF", pure},
    {"FMul", "F", "FF", pure, true},
    {"FDiv", "F", "FF", pure},
    {"ToFloat", "F", "n", pure},
    {"Truncate", "n", "F", pure},
    {"FloatBits", "W", "F", pure},
    {"BitsFloat", "F", "W", pure},
    {"Comp", "n", "aa", pure},
    {"Select", "t", "aatt", pure},
    {"Check", "", "aaP", {.raises = true}},
    {"Ld", "a", "Pn*", loads},
    {"St", "", "aPn*", stores},
    {"BLd", "n", "Pn*", loads},
    {"BSt", "", "nPn*", stores},
    {"Tag", "n", "P", guarded},
    {"TupleAlloc", "P", "P*a*", allocates},
    {"ArrayAlloc", "P", "n", {.collects = true, .guarded = true}},
    {"ArrayCopy", "", "PnPnn", touches_memory},
    {"ApplyDir", "a*", "Pa*", anything},
    {"ApplyCls", "a*", "Pa*", anything},
    {"ApplyC", "a*", "Pa*", touches_memory},
    {"Phi", "t", "t*", pure},
}};

const Row& row(Opcode opcode) { return opcodes[static_cast<std::size_t>(opcode)]; }

struct ConditionRow {
  std::string_view name;
  Condition negated, negated_on_floats, swapped;
};

using enum Condition;
constexpr std::array<ConditionRow, condition_count> conditions{{
    {"Equal", NotEqual, NotEqual, Equal},
    {"NotEqual", Equal, Equal, NotEqual},
    {"Less", GreaterEqual, NotLess, Greater},
    {"LessEqual", Greater, NotLessEqual, GreaterEqual},
    {"Greater", LessEqual, NotGreater, Less},
    {"GreaterEqual", Less, NotGreaterEqual, LessEqual},
    {"Below", AboveEqual, AboveEqual, Above},
    {"BelowEqual", Above, Above, AboveEqual},
    {"Above", BelowEqual, BelowEqual, Below},
    {"AboveEqual", Below, Below, BelowEqual},
    {"NotLess", Less, Less, NotGreater},
    {"NotLessEqual", LessEqual, LessEqual, NotGreaterEqual},
    {"NotGreater", Greater, Greater, NotLess},
    {"NotGreaterEqual", GreaterEqual, GreaterEqual, NotLessEqual},
}};

const ConditionRow& row(Condition condition) { return conditions[static_cast<std::size_t>(condition)]; }

bool is_integer(Type type) { return type == Type::Int || type == Type::Word; }

/// Matches lists of values against the letters of one row.
class Matcher {
 public:
  explicit Matcher(const ValueTable& values) : values_(values) {}

  bool matches(std::string_view letters, const Values& list) {
    std::size_t next = 0;
    const auto take = [&](char letter) {
      const bool taken = next < list.size() && fits(letter, values_.type(list[next]));
      next += taken;
      return taken;
    };
    for (std::size_t at = 0; at < letters.size(); ++at) {
      if (letters.substr(at + 1).starts_with('*')) {
        while (take(letters[at])) continue;
        ++at;
      } else if (!take(letters[at])) {
        return false;
      }
    }
    return next == list.size();
  }

 private:
  bool fits(char letter, Type type) {
    if (letter == 'a') return true;
    if (letter == 'n') return is_integer(type);
    if (letter != 'i' && letter != 't') return letter == type_name(type).front();
    if (!shared_) shared_ = type;
    return type == *shared_ && (letter == 't' || is_integer(type));
  }

  const ValueTable& values_;
  std::optional<Type> shared_;
};

}  // namespace

std::string_view opcode_name(Opcode opcode) { return row(opcode).name; }
std::string_view condition_name(Condition condition) { return row(condition).name; }
bool is_commutative(Opcode opcode) { return row(opcode).commutative; }

bool is_call(Opcode opcode) { return opcode >= Opcode::ApplyDir && opcode <= Opcode::ApplyC; }
bool has_condition(Opcode opcode) { return opcode >= Opcode::Comp && opcode <= Opcode::Check; }
bool has_address(Opcode opcode) { return opcode >= Opcode::Ld && opcode <= Opcode::BSt; }
bool has_shape(Opcode opcode) { return opcode >= Opcode::TupleAlloc && opcode <= Opcode::ArrayCopy; }

Effects effects(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  const bool may_be_pure = opcode == Opcode::Ld || opcode == Opcode::BLd || opcode == Opcode::ApplyC;
  return may_be_pure && instruction.access.alias == immutable ? guarded : row(opcode).effects;
}

Condition negated(Condition condition, Type type) {
  return type == Type::Float ? row(condition).negated_on_floats : row(condition).negated;
}

Condition swapped(Condition condition) { return row(condition).swapped; }

bool is_well_typed(Condition condition, Type left, Type right) {
  if (left != right) return false;
  if (condition >= NotLess) return left == Type::Float;
  if (condition >= Below) return is_integer(left);
  return condition <= NotEqual || left != Type::Ptr;
}

bool is_well_typed(const Instruction& instruction, const ValueTable& values) {
  const Opcode opcode = instruction.opcode;
  const Values& operands = instruction.operands;
  Matcher matcher(values);
  if (!matcher.matches(row(opcode).results, instruction.results)) return false;
  if (!matcher.matches(row(opcode).operands, operands)) return false;
  if (has_condition(opcode))
    return is_well_typed(instruction.condition, values.type(operands[0]), values.type(operands[1]));
  if (has_address(opcode))
    return operands.size() + instruction.results.size() == (instruction.access.scale == 0 ? 2U : 3U);
  if (opcode == Opcode::TupleAlloc)
    return std::ranges::is_partitioned(operands,
                                       [&](ValueId field) { return values.type(field) == Type::Ptr; });
  return opcode != Opcode::ApplyC || instruction.results.size() <= 1;
}

}  // namespace mincc::ir
