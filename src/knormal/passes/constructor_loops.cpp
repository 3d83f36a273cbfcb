// Calls under a constructor become loops: the cell is made first, with a hole that the next turn fills.
//
//     let rec copy(l):                           head = TupleAlloc {open} null;  jump L(l, head)
//       if Equal l, null: yield null             at L(l, last):
//       t = copy(rest)               becomes       if Equal l, null: yield Ld [head]
//       yield TupleAlloc t, x                      c = TupleAlloc {open} null, x;  St c, [last]
//                                                  jump L(rest, c)
//
// What followed the call now precedes it, so it must have no effects: OCaml's `f x :: map f r` makes the call
// first, and stays a recursion. A function with several results can have a hole in each. Unless it is marked
// `[@tail_mod_cons]`, the loop counts its turns, so that endless recursion is still a stack overflow.
#include <algorithm>

#include "knormal/census.hpp"
#include "knormal/passes.hpp"
#include "knormal/walk.hpp"

namespace mincc::knormal {
namespace {

using ir::Opcode;
using ir::ValueId;

/// About as many frames as the stack holds.
constexpr std::int64_t deepest_recursion = 1 << 25;

/// A recursive call, after which its body only wraps the results in new cells and yields them.
struct Site {
  Body* body;
  std::size_t call;
  std::vector<ir::Instruction*> cells;  ///< for each result, the cell that holds it directly, or null
};

/// For each result of a function, the field that holds the recursive call's, if that is ever wrapped.
using Holes = std::vector<std::optional<std::size_t>>;

class LoopMaker {
 public:
  LoopMaker(Program& program, const Census& census, Function& function)
      : program_(program), census_(census), function_(function), holes_(function.results.size()) {}

  bool run() {
    std::vector<Body*> endings;
    bool is_possible = true;
    for_each_tail_body(program_, function_.body, [&](Body& body) {
      if (!yields(body) || add_site(body)) return;
      endings.push_back(&body);
      const auto* attempt = body.statements.empty() ? nullptr : boost::get<Try>(&body.statements.back());
      if (attempt && !program_.bodies[attempt->handler].statements.empty())
        is_possible = false;  // It may hold a tail call.
    });
    if (!is_possible || std::ranges::none_of(holes_, &Holes::value_type::has_value)) return false;
    // A function that builds a tree would pay for a head at every node.
    if (!function_.tail_mod_cons && count_recursive_calls() > sites_.size()) return false;

    std::vector<Statement>& turn = program_.bodies[function_.body].statements;
    make_loop();
    for (Body* body : endings) end_loop(*body);
    for (const Site& site : sites_) continue_loop(site);
    if (!function_.tail_mod_cons) turn.insert(turn.begin(), overflow_test());
    return true;
  }

 private:
  bool is_recursive_call(const Statement& statement) const {
    const auto* call = as_instruction(statement, Opcode::ApplyCls);
    return call && call->operands.front() == function_.self;
  }

  std::size_t count_recursive_calls() const {
    std::size_t count = 0;
    for_each_nested_body(program_, function_.body, [&](const Body& body) {
      count += std::ranges::count_if(body.statements,
                                     [&](const Statement& each) { return is_recursive_call(each); });
    });
    return count;
  }

  static bool can_move_up(const Statement& statement) {
    const auto* instruction = boost::get<ir::Instruction>(&statement);
    return instruction && !ir::effects(*instruction).observable() && !ir::effects(*instruction).reads;
  }

  static std::size_t field_of(const ir::Instruction& cell, ValueId value) {
    return std::ranges::find(cell.operands, value) - cell.operands.begin();
  }

  bool add_site(Body& body) {
    std::size_t after = body.statements.size();
    while (after > 0 && can_move_up(body.statements[after - 1])) --after;
    if (after == 0 || !is_recursive_call(body.statements[after - 1])) return false;
    Site site{&body, after - 1};
    Holes holes = holes_;
    for (std::size_t index = 0; index < holes.size(); ++index) {
      if (!follow_result(site, index)) return false;
      if (!site.cells.back()) continue;
      const ValueId result = results_of(body.statements[site.call])[index];
      const std::size_t field = field_of(*site.cells.back(), result);
      if (program_.values.type(result) != ir::Type::Ptr || holes[index].value_or(field) != field)
        return false;
      holes[index] = field;
    }
    holes_ = std::move(holes);
    sites_.push_back(std::move(site));
    return true;
  }

  /// Whether a result of the call goes nowhere but through new cells to the same result of the body.
  bool follow_result(Site& site, std::size_t index) const {
    std::vector<Statement>& statements = site.body->statements;
    ValueId value = results_of(statements[site.call])[index];
    ir::Instruction*& innermost = site.cells.emplace_back();
    for (std::size_t next = site.call + 1; next < statements.size() && census_.usage[value].uses == 1;
         ++next) {
      ir::Instruction* cell = as_instruction(statements[next], Opcode::TupleAlloc);
      if (!cell || field_of(*cell, value) == cell->operands.size()) continue;
      if (!innermost) innermost = cell;
      value = cell->result();
    }
    return census_.usage[value].uses == 1 && boost::get<Yield>(site.body->exit).values[index] == value;
  }

  ValueId null() { return program_.values.constant(ir::Constant::zero(ir::Type::Ptr)); }

  void make_loop() {
    JoinPoint point{label_ = program_.new_label(), function_.parameters, function_.body};
    function_.parameters = fresh_copies(program_, function_.parameters);
    Jump start{label_, function_.parameters};
    Body body;
    for (const auto& hole : holes_) {
      heads_.push_back(program_.values.variable(ir::Type::Ptr, Name("head")));
      lasts_.push_back(program_.values.variable(ir::Type::Ptr, Name("last")));
      if (!hole) continue;
      body.statements.emplace_back(ir::Instruction{.opcode = Opcode::TupleAlloc,
                                                   .results = {heads_.back()},
                                                   .operands = ir::Values(*hole + 1, null()),
                                                   .shape = {.mutability = ir::Mutability::Open},
                                                   .location = function_.location});
      point.parameters.push_back(lasts_.back());
      start.arguments.push_back(heads_.back());
    }
    point.parameters.push_back(depth_ = program_.values.variable(ir::Type::Int, Name("depth")));
    start.arguments.push_back(program_.values.integer(0));
    const ir::Values results = fresh_variables(program_, function_.results);
    body.statements.emplace_back(Join{results, program_.bodies.add({{}, start}), {point}});
    body.exit = Yield{results};
    function_.body = program_.bodies.add(std::move(body));
  }

  void end_loop(Body& body) {
    const auto* call =
        body.statements.empty() ? nullptr : as_instruction(body.statements.back(), Opcode::ApplyCls);
    if (!call || !is_tail(body, body.statements.back())) return fill_holes(body);
    // A tail call stays one if there is no hole to fill after it.
    ir::Instruction again = *call;
    again.results = fresh_copies(program_, call->results);
    const ir::Values results = fresh_copies(program_, call->results);
    const If choice{results,
                    ir::Condition::Equal,
                    depth_,
                    program_.values.integer(0),
                    program_.bodies.add({{again}, Yield{again.results}}),
                    program_.bodies.add({{*call}, body.exit}),
                    call->location};
    fill_holes(program_.bodies[choice.else_body]);
    body.statements.back() = choice;
    body.exit = Yield{results};
  }

  void fill_holes(Body& body) {
    ir::Values& results = boost::get<Yield>(body.exit).values;
    for (std::size_t index = 0; index < holes_.size(); ++index) {
      if (!holes_[index]) continue;
      if (results[index] != null())
        body.statements.emplace_back(store_field(results[index], lasts_[index], *holes_[index]));
      results[index] = program_.values.variable(ir::Type::Ptr);
      body.statements.emplace_back(load_field(results[index], heads_[index], *holes_[index]));
    }
  }

  void continue_loop(const Site& site) {
    std::vector<Statement>& statements = site.body->statements;
    const ir::Instruction call = boost::get<ir::Instruction>(statements[site.call]);
    Jump next{label_, {arguments_of(call).begin(), arguments_of(call).end()}};
    std::vector<Statement> links;
    for (std::size_t index = 0; index < holes_.size(); ++index) {
      ir::Instruction* cell = site.cells[index];
      if (holes_[index]) next.arguments.push_back(cell ? cell->result() : lasts_[index]);
      if (!cell) continue;
      cell->operands[*holes_[index]] = null();
      cell->shape.mutability = ir::Mutability::Open;
      links.emplace_back(
          store_field(boost::get<Yield>(site.body->exit).values[index], lasts_[index], *holes_[index]));
    }
    statements.erase(statements.begin() + static_cast<std::ptrdiff_t>(site.call));
    statements.insert(statements.end(), links.begin(), links.end());
    next.arguments.push_back(links.empty() ? depth_ : go_deeper(statements, call.location));
    site.body->exit = std::move(next);
  }

  ValueId go_deeper(std::vector<Statement>& statements, Location location) {
    const ValueId one = program_.values.integer(1);
    if (function_.tail_mod_cons) return one;
    const ValueId deeper = fresh_copies(program_, {depth_}).front();
    statements.emplace_back(ir::Instruction{
        .opcode = Opcode::Add, .results = {deeper}, .operands = {depth_, one}, .location = location});
    return deeper;
  }

  If overflow_test() {
    const ir::SymbolId overflow = program_.symbols.add({Name("mincc_stack_overflow"), ir::Foreign{}});
    const ir::Instruction stop{.opcode = Opcode::ApplyC,
                               .operands = {program_.values.constant(ir::Constant::address(overflow))},
                               .access = {.alias = program_.new_alias_class()},
                               .location = function_.location};
    return {.left = depth_,
            .right = program_.values.integer(deepest_recursion),
            .then_body = program_.bodies.add({{stop}, Unreachable{}}),
            .else_body = program_.bodies.add({}),
            .location = function_.location};
  }

  Program& program_;
  const Census& census_;
  Function& function_;
  std::vector<Site> sites_;  ///< plain tail calls among them
  Holes holes_;
  LabelId label_;
  ir::Values heads_, lasts_;  ///< for each result: a cell before the first, and the one whose hole is empty
  ValueId depth_;             ///< 0 until the first cell is made
};

}  // namespace

void loop_under_constructors(Program& program, Remarks* remarks) {
  const Census census = take_census(program);
  for (const FunctionId id : census.functions) {
    Function& function = program.functions[id];
    if (LoopMaker(program, census, function).run() && remarks && !function.is_library)
      remarks->push_back({function.location, "the recursion under a constructor became a loop"});
  }
}

}  // namespace mincc::knormal
