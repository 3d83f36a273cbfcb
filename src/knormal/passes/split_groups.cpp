// Splits each LetRec into the smallest groups of functions that really need each other.
//
//     let rec f(x): ... g(x) ...                     let rec g(x): ... g(x) ...
//     and g(x): ... g(x) ...            becomes      let rec f(x): ... g(x) ...
//
// Later passes decide for a whole group whether it becomes a loop and what it captures. Linear time.
#include <algorithm>

#include "knormal/passes.hpp"
#include "knormal/walk.hpp"
#include "support/components.hpp"

namespace mincc::knormal {
namespace {

/// The position of a function in its group.
using Member = Id<struct MemberTag>;

class Splitter {
 public:
  explicit Splitter(Program& program) : program_(program), names_(program.values.size()) {}

  void visit(BodyId id) {
    Body& body = program_.bodies[id];
    const auto use = [&](ir::ValueId value) {
      if (const auto [graph, member] = names_[value]; graph) graph->uses[graph->current].push_back(member);
    };
    std::vector<std::pair<std::size_t, std::vector<LetRec>>> replacements;
    for (std::size_t index = 0; index < body.statements.size(); ++index) {
      const Statement& statement = body.statements[index];
      for_each_operand(statement, use);
      for_each_body(statement, [&](BodyId inner) { visit(inner); });
      const auto* group = boost::get<LetRec>(&statement);
      if (group && group->functions.size() == 1)
        visit(program_.functions[group->functions.front()].body);
      else if (group)
        replacements.emplace_back(index, split(group->functions));
    }
    for_each_exit_operand(body.exit, use);
    if (!replacements.empty()) replace(body.statements, replacements);
  }

 private:
  struct Graph {
    IdVector<Member, std::vector<Member>> uses;
    Member current;
  };
  struct Place {
    Graph* graph = nullptr;  ///< null outside the group
    Member member;
  };

  std::vector<LetRec> split(const std::vector<FunctionId>& functions) {
    Graph graph{decltype(Graph::uses)(functions.size())};
    const auto function = [&](Member member) -> const Function& {
      return program_.functions[functions[member.index]];
    };
    std::vector<Member> members;
    for (const Member member : graph.uses.ids()) {
      members.push_back(member);
      names_[function(member).self] = {&graph, member};
    }
    for (const Member member : members) {
      graph.current = member;
      visit(function(member).body);
    }
    for (const Member member : members) names_[function(member).self] = {};

    std::vector<LetRec> groups;
    const auto uses = [&](Member member) -> const std::vector<Member>& { return graph.uses[member]; };
    for (std::vector<Member>& component : find_components(members, members.size(), uses)) {
      std::ranges::sort(component);
      LetRec& group = groups.emplace_back();
      for (const Member member : component) group.functions.push_back(functions[member.index]);
    }
    return groups;
  }

  static void replace(std::vector<Statement>& statements,
                      const std::vector<std::pair<std::size_t, std::vector<LetRec>>>& replacements) {
    std::vector<Statement> output;
    auto next = replacements.begin();
    for (std::size_t index = 0; index < statements.size(); ++index) {
      if (next != replacements.end() && next->first == index) {
        output.insert(output.end(), next->second.begin(), next->second.end());
        ++next;
      } else {
        output.push_back(std::move(statements[index]));
      }
    }
    statements = std::move(output);
  }

  Program& program_;
  IdVector<ir::ValueId, Place> names_;
};

}  // namespace

void split_groups(Program& program) { Splitter(program).visit(program.main); }

}  // namespace mincc::knormal
