#include "mono/matching.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "mono/patterns.hpp"
#include "mono/rows.hpp"

namespace mincc::mono {
namespace {

class Matcher {
 public:
  Matcher(Context& make, const MatchJob& job)
      : make_(make), job_(job), leaves_(job.patterns.size()), budget_(256 + 32 * std::ssize(job.patterns)) {}

  ExprId run() {
    Rows rows;
    for (const typing::PatternId pattern : job_.patterns)
      rows.emplace_back(Row{rows.size()}).require(make_.typed, job_.subject, pattern, 0);
    Target failure{make_.label()};
    const ExprId tree = decide(std::move(rows), failure);
    for (std::size_t index = 0; index < leaves_.size(); ++index) place_body(index);
    if (failure.is_used)
      points_.push_back({failure.label, {}, job_.failure ? job_.failure() : unreachable()});
    return points_.empty() ? tree : make_.add(Join{tree, std::move(points_)}, job_.type);
  }

 private:
  /// Where to go if no row matches.
  struct Target {
    LabelId label;
    bool is_used = false;
  };
  /// A place in the tree where a case has matched. The node is filled in when all are known.
  struct Leaf {
    ExprId node;
    Row row;
  };

  ExprId unreachable() { return make_.add(Unreachable{}, job_.type); }

  ExprId decide(Rows rows, Target& failure) {
    if (rows.empty()) {
      failure.is_used = true;
      return make_.add(Jump{failure.label}, job_.type);
    }
    if (rows.front().tests.empty()) return succeed(std::move(rows), failure);
    const auto [part, pattern] = rows.front().tests.front();
    if (boost::get<typing::OrPattern>(&make_.typed.patterns[pattern].node) != nullptr) {
      const std::ptrdiff_t copied_tests = std::ssize(rows.front().tests) - 1;
      budget_ -= copied_tests;
      if (budget_ < 0 && copied_tests > 0) return settle_alternatives(std::move(rows), failure);
    }
    return test_within_budget(std::move(rows), part, failure);
  }

  ExprId test_within_budget(Rows rows, VariableId part, Target& failure) {
    const auto careless = [&](const Row& row) { return !row.looks_at(part); };
    const std::ptrdiff_t copies = std::ranges::count_if(rows, careless);
    budget_ -= copies * (std::ssize(rows) - copies);
    if (budget_ >= 0 || copies == 0) return test(rows, part, failure);

    const auto boundary = std::ranges::find_if(rows, careless);
    Target later{make_.label()};
    const ExprId first = test(Rows(rows.begin(), boundary), part, later);
    if (!later.is_used) return first;
    rows.erase(rows.begin(), boundary);
    return make_.add(Join{first, {{later.label, {}, decide(std::move(rows), failure)}}}, job_.type);
  }

  /// Matches the first row's next or-pattern by itself, so that its alternatives share the rest of the row.
  ExprId settle_alternatives(Rows rows, Target& failure) {
    Row row = std::move(rows.front());
    rows.erase(rows.begin());
    const Row::Test choice = row.tests.front();
    row.tests.erase(row.tests.begin());

    Target later{make_.label()};
    JoinPoint matched{make_.label()};
    Jump go_on{matched.label};
    for (const typing::VariableId variable : variables_of(make_.typed, choice.pattern)) {
      const TypeId type = make_.ground(make_.typed.variables[variable].type);
      row.bound.push_back({variable, matched.parameters.emplace_back(make_.variable(type))});
      go_on.arguments.push_back(make_.use(make_.demand(variable, type)));
    }
    const auto pass = [&](std::size_t) { return make_.add(go_on, job_.type); };
    const auto fail = [&] { return decide({}, later); };
    const ExprId tests = compile_match(make_, {choice.part, {choice.pattern}, job_.type, {}, pass, fail});
    matched.body = decide({std::move(row)}, later);
    return make_.add(Join{tests, {matched, {later.label, {}, decide(std::move(rows), failure)}}}, job_.type);
  }

  /// The first row has passed all its tests. Only its stamps and its guard can still stop it.
  ExprId succeed(Rows rows, Target& failure) {
    Row row = std::move(rows.front());
    rows.erase(rows.begin());
    if (!row.stamps.empty()) {
      const auto [found, wanted] = row.stamps.back();
      row.stamps.pop_back();
      Target other{make_.label()};
      const ExprId is_ours = make_.test(Operation::Equal, make_.use(found), make_.use(wanted));
      const ExprId attempt = make_.branch(is_ours, decide({std::move(row)}, other), decide({}, other));
      return make_.add(Join{attempt, {{other.label, {}, decide(std::move(rows), failure)}}}, job_.type);
    }
    const ExprId leaf = unreachable();
    leaves_[row.case_index].push_back({leaf, row});
    const ExprId guard = job_.guard ? job_.guard(row.case_index) : ExprId();
    if (!guard) return leaf;
    const ExprId condition = with_variables(row, guard);
    // A guard is tried once, whatever the other alternatives of its pattern would have bound.
    std::erase_if(rows, [&](const Row& other) { return other.case_index == row.case_index; });
    return make_.branch(condition, leaf, decide(std::move(rows), failure));
  }

  ExprId value_for(const Row::Bound& bound, VariableId instance) {
    return retype(make_, bound.part,
                  bound.inner ? std::vector{bound.inner} : std::vector<typing::PatternId>(),
                  make_.type_of(instance));
  }

  /// Binds the variables of `row` that `scope`, which was just translated, uses.
  ExprId with_variables(const Row& row, ExprId scope) {
    std::vector<Definition> definitions;
    for (const Row::Bound& bound : row.bound)
      for (const VariableId instance : make_.take_demands(bound.variable))
        definitions.push_back({{instance, value_for(bound, instance)}});
    return make_.block(std::move(definitions), scope);
  }

  void place_body(std::size_t index) {
    const std::vector<Leaf>& leaves = leaves_[index];
    if (leaves.empty()) return;
    const ExprId body = job_.body(index);
    if (leaves.size() == 1) {
      const ExprId bound = with_variables(leaves[0].row, body);
      make_.program.exprs[leaves[0].node].node = Block{{}, bound};
      return;
    }
    JoinPoint point{make_.label(), {}, body};
    std::vector<typing::VariableId> sources;
    for (const Row::Bound& bound : leaves[0].row.bound)
      for (const VariableId instance : make_.take_demands(bound.variable)) {
        point.parameters.push_back(instance);
        sources.push_back(bound.variable);
      }
    for (const auto& [node, row] : leaves) {
      Jump jump{point.label};
      for (std::size_t i = 0; i < sources.size(); ++i)
        jump.arguments.push_back(
            value_for(*std::ranges::find(row.bound, sources[i], &Row::Bound::variable), point.parameters[i]));
      make_.program.exprs[node].node = std::move(jump);
    }
    points_.push_back(std::move(point));
  }

  ExprId test(const Rows& rows, VariableId part, Target& failure) {
    Split split = split_rows(make_, rows, part);
    if (split.branches.empty()) return decide(std::move(split.others), failure);
    const TypeId type = make_.type_of(part);
    const Kind kind = make_.types[type].kind;
    const bool is_complete =
        kind != Kind::Exception && split.ranges.size() == make_.types.constructors(type).size();

    Case choice{{}, std::move(split.ranges)};
    for (Branch& branch : split.branches) choice.arms.push_back(enter(branch, part, failure));
    if (is_complete && choice.arms.size() == 1) return choice.arms[0];
    if (!is_complete) choice.otherwise = decide(std::move(split.others), failure);
    if (!split.constants.empty()) choice.subject = index_among(part, split.constants);
    if (!choice.subject) choice.subject = kind == Kind::Array ? make_.length(part) : make_.use(part);
    return make_.add(std::move(choice), job_.type);
  }

  /// The position of a string or a float among `constants`, or -1. Strings are sorted out by length first.
  ExprId index_among(VariableId part, const std::vector<const typing::Constant*>& constants) {
    std::map<std::int64_t, ExprId> chains;
    for (std::size_t index = constants.size(); index-- > 0;) {
      const auto* text = boost::get<std::string>(&constants[index]->value);
      const ExprId is_equal =
          text != nullptr
              ? make_.call_prelude("equal_strings", {make_.use(part), make_.text(*text)}, make_.bool_type)
              : make_.test(
                    Operation::Equal, make_.use(part),
                    make_.add(
                        Number{std::bit_cast<std::int64_t>(boost::get<double>(constants[index]->value))},
                        make_.type_of(part)));
      ExprId& chain = chains[text != nullptr ? std::ssize(*text) : 0];
      chain = make_.branch(is_equal, make_.integer(static_cast<std::int64_t>(index)),
                           chain ? chain : make_.integer(-1));
    }
    if (chains.size() == 1) return chains.begin()->second;
    Case by_length{.subject = make_.length(part), .otherwise = make_.integer(-1)};
    for (const auto& [length, chain] : chains) {
      by_length.ranges.push_back({length, length, static_cast<std::uint32_t>(by_length.arms.size())});
      by_length.arms.push_back(chain);
    }
    return make_.add(std::move(by_length), make_.int_type);
  }

  ExprId component(VariableId whole, const typing::Pattern& head, std::int64_t key, std::uint32_t index) {
    if (boost::get<typing::ArrayPattern>(&head.node) != nullptr)
      return make_.element(whole, make_.integer(index));
    if (boost::get<typing::LazyPattern>(&head.node) != nullptr)
      return make_.call_prelude("force", {make_.use(whole)}, make_.types[make_.type_of(whole)].arguments[0]);
    return make_.project(make_.use(whole), static_cast<std::uint32_t>(key), index);
  }

  /// Reads the components of `whole` that the branch's rows look at, and goes on with those rows.
  ExprId enter(Branch& branch, VariableId whole, Target& failure) {
    std::map<std::uint32_t, Binding> components;
    Rows rows;
    for (auto& [row, head] : branch.members) {
      if (head) add_components(row, whole, make_.typed.patterns[head], branch.key, components);
      rows.push_back(std::move(row));
    }
    std::vector<Definition> definitions;
    for (const auto& entry : components) definitions.push_back({entry.second});
    return make_.block(std::move(definitions), decide(std::move(rows), failure));
  }

  void add_components(Row& row, VariableId whole, const typing::Pattern& head, std::int64_t key,
                      std::map<std::uint32_t, Binding>& components) {
    const auto read = [&](std::uint32_t index) {
      Binding& binding = components[index];
      if (!binding.value) binding.value = component(whole, head, key, index);
      if (!binding.variable) binding.variable = make_.variable(make_.type_of(binding.value));
      return binding.variable;
    };
    std::uint32_t index = 0;
    if (const auto* raised = boost::get<typing::ExceptionPattern>(&head.node))
      if (const VariableId stamp = make_.exception(raised->exception).stamp)
        row.stamps.push_back({read(index++), stamp});
    const std::size_t older_tests = row.tests.size();
    const bool is_lazy = boost::get<typing::LazyPattern>(&head.node) != nullptr;
    for (const typing::PatternId part : parts_of(head)) {
      if (is_lazy || boost::get<typing::AnyPattern>(&make_.typed.patterns[part].node) == nullptr)
        row.require(make_.typed, read(index), part, row.tests.size() - older_tests);
      ++index;
    }
  }

  Context& make_;
  const MatchJob& job_;
  std::vector<std::vector<Leaf>> leaves_;  ///< of each case
  std::vector<JoinPoint> points_;
  std::ptrdiff_t budget_;  ///< for copies of rows
};

}  // namespace

ExprId compile_match(Context& make, const MatchJob& job) { return Matcher(make, job).run(); }

}  // namespace mincc::mono
