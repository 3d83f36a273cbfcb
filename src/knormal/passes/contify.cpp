// Contification: functions that always return to the same place become join points there.
//
//     let rec sum(i, s):                                r = join: jump L(0, 0)
//       if Equal i, n: yield s             becomes      at L(i, s):
//       else: yield sum(i + 1, s + i)                     if Equal i, n: yield s
//     r = sum(0, 0)                                       else: jump L(i + 1, s + i)
//
// A group qualifies if its functions are only ever called, call each other only in tail position, and all the
// other calls have one continuation: their results become those of the same statement. Then it needs no
// closure, and a reference that only it captured can live in a register. Inner groups go first, so that
// nested loops qualify too. Linear time.
#include <algorithm>
#include <boost/range/adaptor/reversed.hpp>

#include "knormal/passes.hpp"
#include "knormal/walk.hpp"

namespace mincc::knormal {
namespace {

using ir::ValueId;
/// These are numbered in the order of the program's text.
using ContinuationId = Id<struct ContinuationTag>;

/// The place that the results of a statement go to.
struct Continuation {
  Statement* statement;
  bool is_in_main;
  ContinuationId same_as;  ///< for the return of a function that has become a join point
};

struct Call {
  Body* body;
  Statement* statement;
  ContinuationId continuation;
};

struct Candidate {
  ContinuationId returns;
  std::vector<Call> calls;
  bool escapes = false;
};

/// A LetRec, and the continuations that lie inside its functions.
struct Scope {
  LetRec* group;
  ContinuationId first, end;
};

class Contifier {
 public:
  explicit Contifier(Program& program) : program_(program), candidates_(program.values.size()) {}

  void run() {
    visit_whole(program_.main);
    for (Body* body : emptied_) {
      std::erase_if(body->statements, [](const Statement& statement) {
        const auto* group = boost::get<LetRec>(&statement);
        return group && group->functions.empty();
      });
    }
  }

 private:
  ContinuationId next_continuation() const { return ContinuationId(continuations_.size()); }

  /// Visits a body whose results go somewhere of their own: that of a function, or of a Try.
  void visit_whole(BodyId id) {
    std::vector<Statement>& statements = program_.bodies[id].statements;
    visit(id, continuations_.add({statements.empty() ? nullptr : &statements.back(), is_in_main_}));
  }

  void visit(BodyId id, ContinuationId yielded) {
    Body& body = program_.bodies[id];
    std::vector<Scope> scopes;
    const auto escape = [&](ValueId value) {
      if (candidates_[value]) candidates_[value]->escapes = true;
    };
    for (Statement& statement : body.statements) {
      const auto continuation = [&] {
        return is_tail(body, statement) ? yielded : continuations_.add({&statement, is_in_main_});
      };
      if (const auto* call = as_instruction(statement, ir::Opcode::ApplyCls)) {
        if (Candidate* callee = candidates_[call->operands.front()])
          callee->calls.push_back({&body, &statement, continuation()});
        std::ranges::for_each(arguments_of(*call), escape);
        continue;
      }
      for_each_operand(statement, escape);
      if (auto* group = boost::get<LetRec>(&statement)) {
        scopes.push_back(visit(*group));
      } else if (const auto* attempt = boost::get<Try>(&statement)) {
        visit(attempt->handler, continuation());
        visit_whole(attempt->body);
      } else if (!boost::get<ir::Instruction>(&statement)) {
        for_each_body(statement, [&, results = continuation()](BodyId inner) { visit(inner, results); });
      }
    }
    for_each_exit_operand(body.exit, escape);

    bool has_changed = false;
    for (const Scope& scope : boost::adaptors::reverse(scopes)) has_changed |= try_group(scope, body);
    if (has_changed) emptied_.push_back(&body);
  }

  Scope visit(LetRec& group) {
    const ContinuationId first = next_continuation();
    for (const FunctionId id : group.functions) {
      const Function& function = program_.functions[id];
      const bool must_stay = id == program_.uncaught || function.inlining == ir::Inlining::Never;
      candidates_[function.self] = &storage_.emplace_back(Candidate{.escapes = must_stay});
    }
    const bool was_in_main = std::exchange(is_in_main_, false);
    for (const FunctionId id : group.functions) {
      candidate(id).returns = next_continuation();
      visit_whole(program_.functions[id].body);
    }
    is_in_main_ = was_in_main;
    return {&group, first, next_continuation()};
  }

  Candidate& candidate(FunctionId id) { return *candidates_[program_.functions[id].self]; }

  ContinuationId resolve(ContinuationId id) {
    ContinuationId last = id;
    while (continuations_[last].same_as) last = continuations_[last].same_as;
    while (id != last) id = std::exchange(continuations_[id].same_as, last);
    return last;
  }

  /// The one continuation of the calls from outside the group, or none if the group does not qualify.
  ContinuationId common_continuation(const Scope& scope) {
    const std::vector<FunctionId>& functions = scope.group->functions;
    const auto returns = [&](FunctionId id) { return candidate(id).returns; };
    ContinuationId common;
    for (const FunctionId id : functions) {
      if (candidate(id).escapes) return {};
      for (const Call& call : candidate(id).calls) {
        const ContinuationId continuation = resolve(call.continuation);
        if (std::ranges::binary_search(functions, continuation, {}, returns)) continue;
        if ((continuation >= scope.first && continuation < scope.end) || (common && common != continuation))
          return {};
        common = continuation;
      }
    }
    return common;
  }

  bool try_group(const Scope& scope, Body& home) {
    const ContinuationId common = common_continuation(scope);
    // A top-level function captures nothing, so it has nothing to gain from moving into another.
    if (!common || (is_in_main_ && !continuations_[common].is_in_main)) return false;
    // A continuation outside the group's scope means that the calls are all in the last statement of `home`.
    Statement& host = common < scope.first ? home.statements.back() : *continuations_[common].statement;

    const ir::Values results = results_of(host), inner_results = fresh_copies(program_, results);
    Join join{results, program_.bodies.add({{}, Yield{inner_results}})};
    Body& entry = program_.bodies[join.body];
    results_to_change(entry.statements.emplace_back(std::exchange(host, {}))) = inner_results;
    for (const FunctionId id : std::exchange(scope.group->functions, {})) {
      const Function& function = program_.functions[id];
      join.points.push_back({program_.new_label(), function.parameters, function.body});
      continuations_[candidate(id).returns].same_as = common;
      for (const Call& call : candidate(id).calls)
        make_jump(call.statement == &host ? entry : *call.body, join.points.back().label);
    }
    host = std::move(join);
    return true;
  }

  static void make_jump(Body& body, LabelId label) {
    const auto arguments = arguments_of(boost::get<ir::Instruction>(body.statements.back()));
    body.exit = Jump{label, {arguments.begin(), arguments.end()}};
    body.statements.pop_back();
  }

  Program& program_;
  IdVector<ContinuationId, Continuation> continuations_;
  std::deque<Candidate> storage_;
  IdVector<ValueId, Candidate*> candidates_;
  std::vector<Body*> emptied_;  ///< their LetRecs go last of all, so that no statement moves till then
  bool is_in_main_ = true;
};

}  // namespace

void contify(Program& program) { Contifier(program).run(); }

}  // namespace mincc::knormal
