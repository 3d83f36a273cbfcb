// Decides where data lives. Afterwards no function uses a variable that it does not bind.
//
//     count = TupleAlloc {mutable} 0                     tuple @count {mutable} (0)
//     n = ApplyDir @read_int()                           tuple @n {open} (0)
//     function @f(): ... count ... n ...     becomes     n = ApplyDir @read_int();  St n, [@n]
//                                                        function @f(): ... @count ... n = Ld [@n] ...
//
//   - An immutable object made of constants is static, wherever it is made.
//   - A global that is a new record, or a new array of a constant and moderate size, is static too. Its
//     address and its length are then constants.
//   - Any other global has a cell. That is written once, before any read, so its loads count as immutable.
#include "virtual_asm/place_data.hpp"

#include "ir/fold.hpp"
#include "knormal/static_data.hpp"
#include "knormal/walk.hpp"

namespace mincc::virtual_asm {
namespace {

using namespace knormal;
using ir::Opcode;
using ir::ValueId;

/// All static arrays together must be within reach of the code's relative addresses.
constexpr std::int64_t static_array_bytes = 64 << 20;
/// Every collection scans the static arrays that hold pointers, so they must be few and small.
constexpr std::int64_t static_root_bytes = 8 << 10;

class Placer {
 public:
  explicit Placer(Program& program)
      : program_(program), constant_(program.values.size()), cell_(program.values.size()) {}

  void run() {
    place(program_.main);
    for (const FunctionId function : program_.definitions) place(program_.functions[function].body);
    program_.globals = {};
  }

 private:
  using Output = std::vector<Statement>;

  void place(BodyId id, const ir::Values& parameters = {}) {
    Body& body = program_.bodies[id];
    const std::size_t outer_scope = scope_.size();
    Output output;
    output.reserve(body.statements.size());
    const auto resolve = [&](ValueId& value) { value = fetch(value, output); };
    store_globals(parameters, output);
    for (Statement& statement : body.statements) {
      for_each_operand(statement, resolve);
      if (const auto* instruction = boost::get<ir::Instruction>(&statement)) {
        if (const ValueId constant = as_constant(*instruction, output)) {
          constant_[instruction->result()] = constant;
          continue;
        }
      }
      place_bodies(statement);
      store_globals(ir::Values(results_of(output.emplace_back(std::move(statement)))), output);
    }
    for_each_exit_operand(body.exit, resolve);
    body.statements = std::move(output);
    for (; scope_.size() > outer_scope; scope_.pop_back()) in_scope_.erase(scope_.back());
  }

  void place_bodies(const Statement& statement) {
    if (const auto* join = boost::get<Join>(&statement)) {
      place(join->body);
      for (const JoinPoint& point : join->points) place(point.body, point.parameters);
    } else if (const auto* attempt = boost::get<Try>(&statement)) {
      place(attempt->body);
      place(attempt->handler, {attempt->exception});
    } else {
      for_each_body(statement, [&](BodyId body) { place(body); });
    }
  }

  ValueId fetch(ValueId value, Output& output) {
    if (program_.values.is_constant(value)) return value;
    if (constant_[value]) return constant_[value];
    if (cell_[value] && bring_into_scope(value)) output.emplace_back(load_field(value, cell_[value], 0));
    return value;
  }

  bool bring_into_scope(ValueId global) {
    if (!in_scope_.insert(global)) return false;
    scope_.push_back(global);
    return true;
  }

  void store_globals(const ir::Values& variables, Output& output) {
    for (const ValueId variable : variables) {
      if (!program_.globals.contains(variable)) continue;
      const ir::Constant zero = ir::Constant::zero(program_.values.type(variable));
      cell_[variable] =
          add_static(program_, variable, ir::StaticTuple{{.mutability = ir::Mutability::Open}, {zero}});
      bring_into_scope(variable);
      output.emplace_back(store_field(variable, cell_[variable], 0));
    }
  }

  /// The constant that can stand for the result of `instruction`, or none.
  ValueId as_constant(const ir::Instruction& instruction, Output& output) {
    if (const ValueId object = make_constant_object(program_, instruction)) return object;
    if (instruction.results.size() != 1 || !program_.globals.contains(instruction.result())) return {};
    if (instruction.opcode == Opcode::TupleAlloc) return make_record(instruction, output);
    if (instruction.opcode == Opcode::ArrayAlloc) return make_array(instruction);
    const ValueId folded = ir::fold(instruction, program_.values, program_.symbols);
    return folded && program_.values.is_constant(folded) ? folded : ValueId();
  }

  ValueId make_record(const ir::Instruction& allocation, Output& output) {
    const ValueId address =
        add_static(program_, allocation.result(), static_tuple(allocation, program_.values));
    ir::Symbol& record = program_.symbols[program_.values.as_constant(address)->symbol];
    for (std::size_t field = 0; field < allocation.operands.size(); ++field) {
      if (program_.values.is_constant(allocation.operands[field])) continue;
      boost::get<ir::StaticTuple>(record.contents).shape.mutability = ir::Mutability::Open;
      output.emplace_back(store_field(allocation.operands[field], address, field));
    }
    return address;
  }

  ValueId make_array(const ir::Instruction& allocation) {
    const auto length = program_.values.as_constant(allocation.operands.front());
    std::int64_t& room = allocation.shape.element_pointers == 0 ? room_for_arrays_ : room_for_roots_;
    if (!length || length->bits < 0 || length->bits > room ||
        length->bits * allocation.shape.element_bytes > room)
      return {};
    room -= length->bits * allocation.shape.element_bytes;
    return add_static(program_, allocation.result(), ir::StaticArray{allocation.shape, length->bits});
  }

  Program& program_;
  IdVector<ValueId, ValueId> constant_, cell_;
  std::vector<ValueId> scope_;  ///< the globals that the code at hand has bound or loaded
  IdSet<ValueId> in_scope_;
  std::int64_t room_for_arrays_ = static_array_bytes, room_for_roots_ = static_root_bytes;
};

}  // namespace

void place_data(Program& program) { Placer(program).run(); }

}  // namespace mincc::virtual_asm
