// Textbook MinCaml has its own, simpler type system: no `let` is polymorphic, and a function takes all its
// arguments at once. So this infers the types again, by those rules, and refuses every construct that has
// none. A function of n parameters has the type `(t1 * ... * tn) -> result` here.
#include "typing/strict.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/match.hpp"
#include "typing/lookup.hpp"
#include "typing/syntax_queries.hpp"
#include "typing/unify.hpp"

namespace mincc::typing {
namespace {

struct Primitives {
  /// A letter for each parameter, and one for the result. See `StrictChecker::primitive`.
  std::string_view type;
  std::string_view names;  ///< with a space before and after each
};

constexpr Primitives primitives[] = {
    {"ii", " ~- "},
    {"iii", " + - "},
    {"ff", " ~-. abs_float sqrt floor sin cos atan fneg fabs fsqr fhalf "},
    {"fff", " +. -. *. /. "},
    {"bb", " not "},
    {"bbb", " xor "},
    {"eeb", " = <> < > <= >= "},
    {"ffb", " fless fequal "},
    {"fb", " fispos fisneg fiszero "},
    {"if", " float_of_int "},
    {"fi", " int_of_float truncate "},
    {"iu", " print_int print_byte print_char prerr_int prerr_byte "},
    {"fu", " print_float prerr_float "},
    {"uu", " print_newline "},
    {"ui", " read_int "},
    {"uf", " read_float "},
    {"iea", " Array.make Array.create create_array "},
    {"aie", " Array.get "},
    {"aieu", " Array.set "},
};

class StrictChecker {
 public:
  explicit StrictChecker(const syntax::Tree& tree) : tree_(tree) {}

  std::vector<Diagnostic> run() {
    for (syntax::ItemId id : tree_.top_level) {
      const auto* whole = boost::get<syntax::Evaluate>(&tree_[id].node);
      if (!whole || id != tree_.top_level.front()) {
        refuse(tree_[id].location, "top-level definitions: a program is one expression");
        break;
      }
      if (solver_.unify(infer(whole->value), types_.applied(predefined::unit)))
        errors_.push_back({last_of(whole->value), "in textbook MinCaml a program has type unit"});
    }
    if (tree_.top_level.empty()) errors_.push_back({{}, "in textbook MinCaml a program is one expression"});
    return std::move(errors_);
  }

 private:
  static constexpr std::size_t max_errors = 20;

  Location last_of(syntax::ExprId id) const {
    const auto* block = boost::get<syntax::Block>(&tree_[id].node);
    return block ? last_of(block->result) : tree_[id].location;
  }

  TypeId unknown() { return types_.variable(0); }

  TypeId refuse(Location location, std::string_view what) {
    if (errors_.size() < max_errors)
      errors_.push_back({location, fmt::format("textbook MinCaml has no {}", what)});
    return unknown();
  }

  /// The program is well typed as OCaml, so a clash can only come from the two further rules.
  void require(TypeId actual, TypeId expected, Location location) {
    const auto clash = solver_.unify(actual, expected);
    if (!clash) return;
    const auto is_function = [&](TypeId type) { return types_[type].kind == Type::Kind::Arrow; };
    const auto is_parameter_list = [&](TypeId type) { return parameter_lists_.contains(type); };
    const bool is_about_arity =
        is_parameter_list(clash->actual) || is_function(clash->actual) || is_function(clash->expected);
    refuse(location, is_about_arity ? "partial application: a function takes all its arguments at once"
                                    : "polymorphism: this needs one name to have two types");
  }

  void expect(syntax::ExprId id, TypeId type) { require(infer(id), type, tree_[id].location); }

  TypeId function_type(std::span<const TypeId> parameters, TypeId result) {
    const TypeId list = types_.tuple(parameters);
    parameter_lists_.insert(list);
    return types_.arrow(list, result);
  }

  TypeId primitive(const syntax::Path& path) {
    const std::string name = path_text(path), word = " " + name + " ";
    const auto* row = std::ranges::find_if(
        primitives, [&](const Primitives& each) { return each.names.find(word) != std::string_view::npos; });
    if (row == std::end(primitives)) return refuse(path.location, "`" + name + "`");
    constexpr std::string_view letters = "ifbuea";
    const TypeId element = unknown();
    const TypeId meanings[] = {types_.applied(predefined::int_),
                               types_.applied(predefined::float_),
                               types_.applied(predefined::bool_),
                               types_.applied(predefined::unit),
                               element,
                               types_.applied(predefined::array, element)};
    std::vector<TypeId> parts;
    for (char letter : row->type) parts.push_back(meanings[letters.find(letter)]);
    return function_type(std::span(parts).first(parts.size() - 1), parts.back());
  }

  TypeId variable(const syntax::Path& path) {
    const std::vector<TypeId>& meanings = names_[path.name];
    return path.modules.empty() && !meanings.empty() ? meanings.back() : primitive(path);
  }

  TypeId bind_name(syntax::PatternId id) {
    const auto* name = boost::get<syntax::VariablePattern>(&tree_[id].node);
    if (!name && !boost::get<syntax::AnyPattern>(&tree_[id].node))
      refuse(tree_[id].location, "pattern of this kind");
    TypeId type;
    for (syntax::PatternId part : subpatterns(tree_, id))
      if (const auto* inner = boost::get<syntax::VariablePattern>(&tree_[part].node)) {
        bound_.push_back(inner->name);
        type = names_[inner->name].emplace_back(unknown());
      }
    return name ? type : unknown();
  }

  TypeId bind(syntax::PatternId id) {
    const auto* tuple = boost::get<syntax::TuplePattern>(&tree_[id].node);
    if (!tuple) return bind_name(id);
    std::vector<TypeId> components;
    for (syntax::PatternId element : tuple->elements) components.push_back(bind_name(element));
    return types_.tuple(components);
  }

  void unbind_down_to(std::size_t count) {
    for (; bound_.size() > count; bound_.pop_back()) names_[bound_.back()].pop_back();
  }

  void check_function(const syntax::Function& function, TypeId type, Location location) {
    const std::size_t outside = bound_.size();
    std::vector<TypeId> parameters;
    for (const syntax::Parameter& parameter : function.parameters) {
      const bool is_plain = parameter.pattern && parameter.label.name.empty();
      parameters.push_back(is_plain ? bind_name(parameter.pattern)
                                    : refuse(location, "labels or type parameters"));
    }
    const TypeId result = unknown();
    require(function_type(parameters, result), type, location);
    expect(function.body, result);
    unbind_down_to(outside);
  }

  void check_let(const syntax::Let& let) {
    for (const syntax::Binding& binding : let.bindings) {
      if (&binding != &let.bindings.front()) refuse(binding.location, "`and`");
      const auto* function = boost::get<syntax::Function>(&tree_[binding.value].node);
      if (let.is_recursive && function) {
        check_function(*function, bind_name(binding.pattern), binding.location);
      } else {
        const TypeId type =
            let.is_recursive ? refuse(binding.location, "recursive values") : infer(binding.value);
        require(type, bind(binding.pattern), tree_[binding.value].location);
      }
    }
  }

  TypeId infer_block(const syntax::Block& block) {
    const std::size_t outside = bound_.size();
    for (syntax::ItemId step : block.steps) {
      if (const auto* let = boost::get<syntax::Let>(&tree_[step].node))
        check_let(*let);
      else if (const auto* statement = boost::get<syntax::Evaluate>(&tree_[step].node))
        check_statement(statement->value);
      else
        refuse(tree_[step].location, "modules or exceptions");
    }
    const TypeId type = infer(block.result);
    unbind_down_to(outside);
    return type;
  }

  void check_statement(syntax::ExprId id) {
    if (solver_.unify(infer(id), types_.applied(predefined::unit)))
      refuse(tree_[id].location, "`;` after a value that is not unit");
  }

  TypeId infer_call(const syntax::Apply& call, Location location) {
    const TypeId function = infer(call.function), result = unknown();
    std::vector<TypeId> arguments;
    for (const syntax::Argument& argument : call.arguments) arguments.push_back(infer(argument.value));
    require(function_type(arguments, result), function, location);
    return result;
  }

  TypeId infer_if(const syntax::If& branch, Location location) {
    expect(branch.condition, types_.applied(predefined::bool_));
    const TypeId type = infer(branch.then_branch);
    if (!branch.else_branch) return refuse(location, "`if` without `else`");
    expect(branch.else_branch, type);
    return type;
  }

  TypeId infer(syntax::ExprId id) {
    const Location location = tree_[id].location;
    return match(
        tree_[id].node,
        [&](const syntax::Constant& constant) {
          if (constant.kind == syntax::Constant::Kind::Int) return types_.applied(predefined::int_);
          if (constant.kind == syntax::Constant::Kind::Float) return types_.applied(predefined::float_);
          return refuse(location, "literals other than ints and floats");
        },
        [&](const syntax::Variable& name) { return variable(name.path); },
        [&](const syntax::Block& block) { return infer_block(block); },
        [&](const syntax::Apply& call) { return infer_call(call, location); },
        [&](const syntax::If& branch) { return infer_if(branch, location); },
        [&](const syntax::Tuple& tuple) {
          std::vector<TypeId> components;
          for (syntax::ExprId element : tuple.elements) components.push_back(infer(element));
          return types_.tuple(components);
        },
        [&](const syntax::Construct& construct) {
          const Name name = construct.constructor.name;
          if (name == "()") return types_.applied(predefined::unit);
          return name == "true" || name == "false" ? types_.applied(predefined::bool_)
                                                   : refuse(location, "variants");
        },
        [&](const syntax::Function&) { return refuse(location, "functions other than those of `let rec`"); },
        [&](const syntax::Match&) { return refuse(location, "`match`, `function` or `try`"); },
        [&](const syntax::List&) { return refuse(location, "lists"); },
        [&](const syntax::Array&) { return refuse(location, "array literals"); },
        [&](const syntax::Record&) { return refuse(location, "records"); },
        [&](const syntax::FieldAccess&) { return refuse(location, "records"); },
        [&](const syntax::While&) { return refuse(location, "`while`"); },
        [&](const syntax::For&) { return refuse(location, "`for`"); },
        [&](const syntax::Annotated&) { return refuse(location, "type annotations"); },
        [&](const syntax::Assert&) { return refuse(location, "`assert`"); },
        [&](const syntax::Lazy&) { return refuse(location, "`lazy`"); });
  }

  const syntax::Tree& tree_;
  Types types_;
  Solver solver_{types_, Sight::User};
  IdSet<TypeId> parameter_lists_;
  std::unordered_map<Name, std::vector<TypeId>> names_;  ///< the meanings of each name, innermost last
  std::vector<Name> bound_;
  std::vector<Diagnostic> errors_;
};

}  // namespace

std::vector<Diagnostic> check_strict(const syntax::Tree& tree) { return StrictChecker(tree).run(); }

}  // namespace mincc::typing
