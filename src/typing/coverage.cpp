// The values are split by what the first case tests, and each part is checked against the cases that can
// still match it. A part with no case left is a missing value; a case that never comes first is unused.
//     [] -> ..  |  [_] -> ..      splits into      []   and   _ :: []   and   _ :: _ :: _ (missing)
// The problem is NP-hard, so the search gives up after work in proportion to the size of the patterns.
#include "typing/coverage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "typing/pattern_parts.hpp"
#include "typing/unify.hpp"

namespace mincc::typing {
namespace {

using PlaceId = Id<struct PlaceTag>;

/// What tells apart the values at one place: a constructor, an exception, a length or a constant.
using Head = decltype(Constant::value);

/// A part of the value being matched, and what the search has assumed about it.
struct Place {
  PatternId model;           ///< a pattern that tests it; none if nothing is assumed
  std::optional<Head> head;  ///< none for a value that cannot be written, such as another exception
  std::vector<PlaceId> parts;
};

struct Test {
  PlaceId place;
  PatternId pattern;
};

/// What is left to test of a case. The next test is the last.
struct Row {
  std::size_t index;
  std::vector<Test> tests;
};

constexpr std::int64_t characters = 256;

/// Of a range, its first character.
Head head_of(const Pattern& pattern) {
  if (const auto* constant = boost::get<Constant>(&pattern.node)) return constant->value;
  if (const auto* range = boost::get<RangePattern>(&pattern.node)) return range->first;
  if (const auto* constructor = boost::get<ConstructorPattern>(&pattern.node))
    return std::int64_t{constructor->constructor};
  if (const auto* exception = boost::get<ExceptionPattern>(&pattern.node))
    return std::int64_t{exception->exception.index};
  return static_cast<std::int64_t>(parts_of(pattern).size());
}

class Search {
 public:
  Search(Program& program, const std::vector<Case>& cases)
      : program_(program), cases_(cases), is_used_(cases.size()) {}

  Coverage run() {
    std::vector<Row> rows;
    places_.add({});
    for (std::size_t i = 0; i < cases_.size(); ++i)
      add_test(rows.emplace_back(Row{i}), root, cases_[i].pattern);
    explore(std::move(rows));
    if (work_left_ < 0) return {false, result_.example};
    for (std::size_t i = 0; i < cases_.size(); ++i)
      if (!is_used_[i]) result_.unused_cases.push_back(i);
    return result_;
  }

 private:
  static constexpr PlaceId root{0};
  struct Group {
    PatternId model;
    std::vector<Row> rows;
  };
  using Groups = std::map<Head, Group>;

  void add_test(Row& row, PlaceId place, PatternId pattern) const {
    while (const auto* alias = pattern ? boost::get<BindPattern>(&program_.patterns[pattern].node) : nullptr)
      pattern = alias->inner;
    if (pattern && !boost::get<AnyPattern>(&program_.patterns[pattern].node))
      row.tests.push_back({place, pattern});
  }

  void explore(std::vector<Row> rows) {
    auto first = rows.begin();
    for (; first != rows.end() && first->tests.empty(); ++first) {
      is_used_[first->index] = true;
      if (!cases_[first->index].guard) return;
    }
    rows.erase(rows.begin(), first);
    if (rows.empty()) {
      if (std::exchange(result_.is_exhaustive, false)) result_.example = example(root, false);
    } else if (work_left_ >= 0) {
      const PlaceId place = rows.front().tests.back().place;
      split(place, std::move(rows));
    }
  }

  void split(PlaceId place, std::vector<Row> rows) {
    Groups groups;
    std::vector<Row> indifferent;
    places_[place].parts.clear();
    for (Row& row : rows) distribute(place, std::move(row), groups, indifferent);
    for (auto& [head, group] : groups) {
      places_[place].model = group.model;
      places_[place].head = head;
      explore(std::move(group.rows));
    }
    const bool is_complete = !groups.empty() && !assume_other(place, groups);
    if (!is_complete) explore(std::move(indifferent));
    places_[place].model = {};
  }

  /// Adds `row` to each group whose values it may match.
  void distribute(PlaceId place, Row row, Groups& groups, std::vector<Row>& indifferent) {
    if (!spend(1 + row.tests.size())) return;
    const auto test = std::ranges::find(row.tests, place, &Test::place);
    if (test == row.tests.end()) {
      if (!spend(groups.size() * (1 + row.tests.size()))) return;
      for (auto& [head, group] : groups) group.rows.push_back(row);
      return indifferent.push_back(std::move(row));
    }
    const PatternId id = test->pattern;
    const Pattern& pattern = program_.patterns[id];
    row.tests.erase(test);
    if (const auto* choice = boost::get<OrPattern>(&pattern.node)) {
      for (PatternId alternative : choice->alternatives) {
        Row copy = row;
        add_test(copy, place, alternative);
        distribute(place, std::move(copy), groups, indifferent);
      }
      return;
    }
    const auto join = [&](const Head& head) {
      const auto [group, is_new] = groups.try_emplace(head, Group{id});
      if (is_new && spend(indifferent.size())) group->second.rows = indifferent;
      group->second.rows.push_back(row);
    };
    const auto parts = parts_of(pattern);
    for (std::size_t i = parts.size(); i-- > 0;) add_test(row, part(place, i), parts[i]);
    join(head_of(pattern));
    if (const auto* range = boost::get<RangePattern>(&pattern.node))
      for (std::int64_t character = range->first + 1; character <= range->last; ++character) join(character);
  }

  bool spend(std::size_t work) { return (work_left_ -= static_cast<std::int64_t>(work)) >= 0; }

  PlaceId part(PlaceId whole, std::size_t index) {
    while (places_[whole].parts.size() <= index) {
      const PlaceId added = places_.add({});
      places_[whole].parts.push_back(added);
    }
    return places_[whole].parts[index];
  }

  bool has_type(const Pattern& pattern, DeclarationId declaration) const {
    return Solver(program_.types, Sight::Everything).is(pattern.type, declaration);
  }

  /// Assumes that the value at `place` has a head that no group has. Returns whether there is such a value.
  bool assume_other(PlaceId id, const Groups& groups) {
    Place& place = places_[id];
    const Pattern& model = program_.patterns[place.model];
    place.parts.clear();
    place.head.reset();
    if (boost::get<ExceptionPattern>(&model.node)) return true;
    if (boost::get<TuplePattern>(&model.node) || boost::get<RecordPattern>(&model.node) ||
        boost::get<LazyPattern>(&model.node))
      return false;
    const bool is_character = has_type(model, predefined::char_);
    if (is_character && groups.size() == characters) return false;
    if (boost::get<ConstructorPattern>(&model.node) &&
        groups.size() == data_declaration(program_.types, model.type).constructors.size())
      return false;
    const Head& sample = groups.begin()->first;
    for (std::int64_t n = 0; !place.head || groups.contains(*place.head); ++n) {
      if (boost::get<double>(&sample))
        place.head = static_cast<double>(n);
      else if (boost::get<std::string>(&sample))
        place.head = n == 0 ? "" : std::to_string(n);
      else
        place.head = is_character ? ('a' + n) % characters : n;
    }
    return true;
  }

  std::string example(PlaceId id, bool is_argument) {
    if (!places_[id].model || !places_[id].head) return "_";
    const Pattern& model = program_.patterns[places_[id].model];
    const Head head = *places_[id].head;
    if (const auto* real = boost::get<double>(&head)) return fmt::format("{:#}", *real);
    if (const auto* text = boost::get<std::string>(&head)) return fmt::format("{:?}", *text);
    const auto number = boost::get<std::int64_t>(head);
    if (boost::get<ConstructorPattern>(&model.node)) {
      const Constructor& constructor = data_declaration(program_.types, model.type).constructors[number];
      return constructor_example(id, constructor.name.string(), constructor.arguments.size(), is_argument);
    }
    if (boost::get<ExceptionPattern>(&model.node)) {
      const Exception& exception = program_.exceptions[ExceptionId(number)];
      return constructor_example(id, exception.name, exception.arguments.size(), is_argument);
    }
    if (boost::get<LazyPattern>(&model.node)) return constructor_example(id, "lazy", 1, is_argument);
    if (boost::get<TuplePattern>(&model.node)) return "(" + examples(id, number, ", ") + ")";
    if (boost::get<ArrayPattern>(&model.node)) return "[|" + examples(id, number, "; ") + "|]";
    if (boost::get<RecordPattern>(&model.node))
      return record_example(id, data_declaration(program_.types, model.type));
    if (!has_type(model, predefined::char_)) return std::to_string(number);
    const bool is_plain = number >= ' ' && number <= '~' && number != '\'' && number != '\\';
    return is_plain ? fmt::format("'{:c}'", number) : fmt::format("'\\{:03}'", number);
  }

  std::string examples(PlaceId whole, std::size_t count, const char* separator) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += (i > 0 ? separator : "") + example(part(whole, i), false);
    return text;
  }

  std::string constructor_example(PlaceId id, const std::string& name, std::size_t arity, bool is_argument) {
    if (arity == 0) return name;
    std::string text;
    if (name == "::") {
      text = example(part(id, 0), true);
      text += " :: " + example(part(id, 1), false);
    } else {
      text = name + " " + (arity == 1 ? example(part(id, 0), true) : "(" + examples(id, arity, ", ") + ")");
    }
    return is_argument ? "(" + text + ")" : text;
  }

  std::string record_example(PlaceId id, const Declaration& record) {
    std::vector<std::string> fields;
    for (std::size_t i = 0; i < record.fields.size(); ++i)
      if (const std::string value = example(part(id, i), false); value != "_")
        fields.push_back(record.fields[i].name.string() + " = " + value);
    if (fields.size() < record.fields.size()) fields.emplace_back("_");
    return fmt::format("{{{}}}", fmt::join(fields, "; "));
  }

  Program& program_;
  const std::vector<Case>& cases_;
  std::vector<bool> is_used_;
  IdVector<PlaceId, Place> places_;
  std::int64_t work_left_ = 200'000 + 200 * static_cast<std::int64_t>(cases_.size());
  Coverage result_;
};

}  // namespace

Coverage check_coverage(Program& program, const std::vector<Case>& cases) {
  return Search(program, cases).run();
}

}  // namespace mincc::typing
