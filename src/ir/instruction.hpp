// The one instruction type of K-normal form, virtual assembly and blocks.
#pragma once

#include "ir/value.hpp"
#include "support/source.hpp"

namespace mincc::ir {

// "Integer" below means Int or Word: the operands and the result are all of one of the two.
enum class Opcode : std::uint8_t {
  Mov,     ///< r = a, of any type
  Opaque,  ///< r = a, but no pass may know that, or remove it

  Neg,
  Add,
  Sub,
  Mul,
  And,
  Or,
  Xor,  // integer, wrapping
  Div,
  Mod,  ///< integer, truncating. b is not 0, and for Words (a, b) is not (the least Word, -1)
  SLL,
  SLR,
  SAR,      ///< integer shifts: left, right with zeros, right with the sign; by b modulo 64
  MulHigh,  ///< the upper half of the signed product of two Words
  ToWord,   ///< the Word with the value of Int a
  ToInt,    ///< the Int with the low 63 bits of Word a

  FNeg,
  FAbs,
  FSqrt,
  FFloor,
  FAdd,
  FSub,
  FMul,
  FDiv,
  ToFloat,    ///< the Float nearest to integer a
  Truncate,   ///< Float a as an integer, rounded towards zero; unspecified out of range
  FloatBits,  ///< the bits of Float a, as a Word
  BitsFloat,  ///< the Float whose bits are Word a

  Comp,    ///< the integer 1 if `a condition b`, else 0; a and b have one type, any
  Select,  ///< if `a condition b` then c else d
  Check,   ///< raises exception c unless `a condition b`

  Ld,   ///< r = the word at `access`;  operands: base [, index]
  St,   ///< the word at `access` = v;  operands: v, base [, index]. A Ptr goes through the write barrier
  BLd,  ///< like Ld, for an unsigned byte, as an integer
  BSt,  ///< like St, for the low byte of an integer
  Tag,  ///< the tag in the header of object a, as an Int

  TupleAlloc,  ///< a new object with `shape.tag`, whose fields are the operands; the Ptrs must come first
  ArrayAlloc,  ///< a new array of a elements, laid out by `shape`; 0 <= a <= the stated maximum
  ArrayCopy,   ///< source, from, target, to, count: moves elements of `shape`, which may overlap

  ApplyDir,  ///< results = a(b, c, ...), where a is the address of a function
  ApplyCls,  ///< results = code(b, c, ..., a), where code is the first field of closure a
  ApplyC,    ///< [result =] a(b, c, ...), where a is the address of a C function. See docs/runtime.md.
             ///< With the alias class `immutable` it is pure; with any other it may touch any array

  Phi,  ///< only in blocks: the operand that belongs to the predecessor just left
};
constexpr int opcode_count = static_cast<int>(Opcode::Phi) + 1;

/// On Floats, the first six are false with a NaN, except NotEqual, and the last four are their opposites.
/// Ptrs take only Equal and NotEqual.
enum class Condition : std::uint8_t {
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Below,
  BelowEqual,
  Above,
  AboveEqual,  // unsigned; integers only
  NotLess,
  NotLessEqual,
  NotGreater,
  NotGreaterEqual,  // Floats only
};
constexpr int condition_count = static_cast<int>(Condition::NotGreaterEqual) + 1;

/// Two accesses touch the same memory only if they have the same class.
using AliasClass = Id<struct AliasTag>;
/// The class of fields that never change once they can be read. A St of this class fills in an Open object.
constexpr AliasClass immutable{0};

/// The address `base + index * scale + offset`, in bytes.
struct Access {
  std::int32_t offset = 0;
  std::uint32_t scale = 0;  ///< 0 when there is no index
  AliasClass alias = immutable;
  bool is_length = false;  ///< it reads the length of an array or a string, which is never negative

  friend bool operator==(const Access&, const Access&) = default;
};

enum class Mutability : std::uint8_t {
  Immutable,  ///< the operands of its TupleAlloc are its fields for ever
  Mutable,    ///< the same, but for fields that are accessed with a class other than `immutable`
  Open,       ///< stores fill in fields later, even immutable ones, before anything reads them
};

struct Shape {
  std::uint16_t tag = 0;
  Mutability mutability = Mutability::Immutable;
  std::uint8_t element_bytes = 0;     ///< of an array: 0, 1, or a multiple of 8
  std::uint8_t element_pointers = 0;  ///< of an array: how many Ptrs each element starts with

  friend bool operator==(const Shape&, const Shape&) = default;
};

constexpr std::int32_t word_bytes = 8;
/// An array or string starts with its length, an immutable Int. A string is an array of bytes.
constexpr std::int32_t length_offset = 0, elements_offset = 8;

struct Instruction {
  Opcode opcode = Opcode::Mov;
  Values results;
  Values operands;
  Condition condition = Condition::Equal;  ///< of Comp, Select and Check
  Access access;                           ///< of loads and stores; ArrayCopy has only the alias class
  Shape shape;                             ///< of TupleAlloc, ArrayAlloc and ArrayCopy
  Location location;

  ValueId result() const { return results.front(); }
};

/// What an instruction may do besides computing its results.
struct Effects {
  bool reads = false;     ///< memory that can change
  bool writes = false;    ///< memory, or the outside world
  bool raises = false;    ///< or does not return
  bool collects = false;  ///< so it may move objects
  bool guarded = false;   ///< it is only safe after the tests that precede it, as a load or a division is

  /// Whether it must run even if nothing uses its results.
  bool observable() const { return writes || raises; }
};

std::string_view opcode_name(Opcode opcode);
std::string_view condition_name(Condition condition);
Effects effects(const Instruction& instruction);
bool is_commutative(Opcode opcode);
bool is_call(Opcode opcode);
/// Which of an instruction's other fields mean something.
bool has_condition(Opcode opcode);
bool has_address(Opcode opcode);
bool has_shape(Opcode opcode);

/// Whether `condition` can compare `left` with `right`.
bool is_well_typed(Condition condition, Type left, Type right);
/// Whether the operands and results are as many, and of such types, as the opcode demands.
bool is_well_typed(const Instruction& instruction, const ValueTable& values);

/// The condition that holds exactly when `condition` does not, on operands of `type`.
Condition negated(Condition condition, Type type);
/// The condition to use when the operands change places.
Condition swapped(Condition condition);

}  // namespace mincc::ir
