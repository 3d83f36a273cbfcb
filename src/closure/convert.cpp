// Closure conversion: gives each function what it uses from outside, so that all can stand at the top level.
//
//     let rec add(y): yield Add x, y              function @add(y, add): x = Ld [add + 8]; yield Add x, y
//     r = ApplyCls add(1)              becomes    add = TupleAlloc @add, x
//     yield add                                   r = ApplyDir @add(1, add);  yield add
//
// A group of functions is treated in one of two ways:
//   - It captures nothing but globals. It takes no more arguments, and its closures are static. An ApplyCls
//     passes such a function its closure all the same, as a last argument that it never looks at.
//   - Otherwise it shares one environment. That is the closure of the first member that is used as a value.
//     The closure of any other such member holds only its code and the environment, which holds it in turn.
#include "closure/convert.hpp"

#include <algorithm>

#include "closure/free_variables.hpp"
#include "knormal/walk.hpp"

namespace mincc::closure {
namespace {

using namespace knormal;
using ir::Opcode;
using ir::ValueId;

struct Group {
  std::vector<FunctionId> functions;
  ValueId environment;  ///< none if it needs none
  ir::Values fields;    ///< of the environment
};

class Converter {
 public:
  explicit Converter(Program& program)
      : program_(program),
        free_(find_free_variables(program)),
        known_(program.values.size()),
        field_(program.values.size()) {}

  void run() {
    convert(program_.main);
    // Outer groups come first, as a group captures what the functions that it calls need.
    for (std::size_t next = 0; next < groups_.size(); ++next) convert_members(groups_[next]);
    program_.globals = std::move(free_.globals);
  }

 private:
  struct Known {
    ir::SymbolId code;       ///< none if the variable is not a function's name
    ValueId closure;         ///< what a call must pass after the arguments, if anything
    ValueId static_closure;  ///< if it has one
  };

  ValueId address(ir::SymbolId symbol) { return program_.values.constant(ir::Constant::address(symbol)); }
  bool escapes(ValueId function) const { return free_.escaping.contains(function); }

  ir::Values captured_by(const LetRec& group) const {
    ir::Values captured;
    for (const ValueId variable : free_.of_group[group.functions.front()]) {
      const Known& known = known_[variable];
      if (const ValueId needed = known.code ? known.closure : variable) captured.push_back(needed);
    }
    // Objects keep their pointers first.
    std::ranges::sort(captured, {}, [&](ValueId each) {
      return std::pair(program_.values.type(each) != ir::Type::Ptr, each);
    });
    captured.erase(std::unique(captured.begin(), captured.end()), captured.end());
    return captured;
  }

  /// Decides how a group gets what it captures, and emits the code that makes its closures.
  void define(const LetRec& let_rec, std::vector<Statement>& output) {
    Group& group = groups_.emplace_back(Group{let_rec.functions});
    ir::Values escaping;
    for (const FunctionId id : group.functions) {
      Function& function = program_.functions[id];
      function.symbol = program_.symbols.add({program_.values.name(function.self), ir::Code{}});
      known_[function.self].code = function.symbol;
      if (escapes(function.self)) escaping.push_back(function.self);
      program_.definitions.push_back(id);
    }
    const ir::Values captured = captured_by(let_rec);
    if (captured.empty())
      std::ranges::for_each(escaping, [&](ValueId function) { make_static_closure(function); });
    else
      allocate_closures(group, escaping, captured, output);
    for (const FunctionId id : group.functions) {
      const ValueId self = program_.functions[id].self;
      if (!captured.empty()) known_[self].closure = escapes(self) ? self : group.environment;
    }
  }

  void make_static_closure(ValueId function) {
    const Name name(program_.values.name(function).string() + ".closure");
    const ir::StaticTuple closure{{}, {ir::Constant::address(known_[function].code)}};
    known_[function].static_closure = address(program_.symbols.add({name, closure}));
  }

  void allocate_closures(Group& group, const ir::Values& escaping, const ir::Values& captured,
                         std::vector<Statement>& output) {
    const auto allocate = [&](ValueId object, ir::Values fields, ir::Mutability mutability) {
      output.emplace_back(ir::Instruction{.opcode = Opcode::TupleAlloc,
                                          .results = {object},
                                          .operands = std::move(fields),
                                          .shape = {.mutability = mutability},
                                          .location = program_.functions[group.functions.front()].location});
    };
    group.environment =
        escaping.empty() ? program_.values.variable(ir::Type::Ptr, Name("environment")) : escaping.front();
    known_.grown(group.environment);
    field_.grown(group.environment);
    group.fields = escaping;
    group.fields.insert(group.fields.end(), captured.begin(), captured.end());

    ir::Values fields(escaping.size(), address({}));
    if (!escaping.empty()) fields.front() = address(known_[escaping.front()].code);
    for (const ValueId variable : captured) fields.push_back(fetch(variable, output));
    allocate(group.environment, fields,
             escaping.size() > 1 ? ir::Mutability::Open : ir::Mutability::Immutable);
    for (std::size_t index = 1; index < escaping.size(); ++index) {
      allocate(escaping[index], {address(known_[escaping[index]].code), group.environment},
               ir::Mutability::Immutable);
      output.emplace_back(store_field(escaping[index], group.environment, index));
    }
  }

  void convert_members(const Group& group) {
    environment_ = group.environment;
    for (std::size_t index = 0; index < group.fields.size(); ++index)
      if (group.fields[index] != environment_) field_[group.fields[index]] = index;
    for (const FunctionId id : group.functions) {
      Function& function = program_.functions[id];
      if (const ValueId closure = known_[function.self].closure) function.parameters.push_back(closure);
      const auto own_field = std::exchange(field_[function.self], std::nullopt);
      convert(function.body);
      if (own_field) {
        auto& statements = program_.bodies[function.body].statements;
        statements.insert(statements.begin(), load_field(environment_, function.self, 1));
      }
      field_[function.self] = own_field;
    }
    for (const ValueId variable : group.fields) field_[variable].reset();
  }

  /// A captured variable is loaded where it is first needed, so that paths that do not need it do not pay.
  ValueId fetch(ValueId value, std::vector<Statement>& output) {
    if (known_[value].static_closure) return known_[value].static_closure;
    if (field_[value] && is_loaded_.insert(value)) {
      output.emplace_back(load_field(value, environment_, *field_[value]));
      loaded_.push_back(value);
    }
    return value;
  }

  void convert(BodyId id) {
    Body& body = program_.bodies[id];
    const std::size_t loaded_outside = loaded_.size();
    std::vector<Statement> output;
    output.reserve(body.statements.size());
    const auto resolve = [&](ValueId& value) {
      if (!program_.values.is_constant(value)) value = fetch(value, output);
    };
    for (Statement& statement : body.statements) {
      if (const auto* group = boost::get<LetRec>(&statement)) {
        define(*group, output);
        continue;
      }
      if (auto* call = as_instruction(statement, Opcode::ApplyCls)) make_direct(*call);
      for_each_operand(statement, resolve);
      for_each_body(statement, [&](BodyId inner) { convert(inner); });
      output.push_back(std::move(statement));
    }
    for_each_exit_operand(body.exit, resolve);
    body.statements = std::move(output);
    for (; loaded_.size() > loaded_outside; loaded_.pop_back()) is_loaded_.erase(loaded_.back());
  }

  void make_direct(ir::Instruction& call) {
    const Known& callee = known_[call.operands.front()];
    if (!callee.code) return;
    call.opcode = Opcode::ApplyDir;
    call.access = {};
    call.operands.front() = address(callee.code);
    if (callee.closure) call.operands.push_back(callee.closure);
  }

  Program& program_;
  FreeVariables free_;
  IdVector<ValueId, Known> known_;
  std::deque<Group> groups_;

  ValueId environment_;                                    ///< of the group being converted
  IdVector<ValueId, std::optional<std::uint32_t>> field_;  ///< where that holds each variable
  std::vector<ValueId> loaded_;                            ///< from it, and still in scope
  IdSet<ValueId> is_loaded_;
};

}  // namespace

void convert(Program& program) { Converter(program).run(); }

}  // namespace mincc::closure
