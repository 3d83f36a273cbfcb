#include "mono/print.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "support/match.hpp"

namespace mincc::mono {
namespace {

/// Deeper nests and longer types are cut here, or the text would not be linear in the program's size.
constexpr std::size_t deepest_indentation = 40, deepest_type = 6;

// clang-format off
constexpr std::array operation_names{
    "negate", "add", "subtract", "multiply", "divide", "modulo", "and", "or", "xor", "shift_left", "shift_right",
    "shift_right_logical", "multiply_high", "absolute", "square_root", "floor", "convert", "reinterpret",
    "equal", "not_equal", "less", "less_equal", "greater", "greater_equal", "unsigned_less", "same",
    "length", "get", "set", "unchecked_get", "unchecked_set", "create", "blit", "array_of", "get64", "set64",
    "identity", "opaque", "placeholder", "tag"};
// clang-format on
static_assert(operation_names.size() == static_cast<std::size_t>(Operation::Tag) + 1);

std::string type_text(const Types& types, TypeId id, std::size_t depth = 0) {
  constexpr std::array simple_names{"int", "char", "int32", "int64", "float", "string", "array"};
  const Type& type = types[id];
  if (depth == deepest_type) return "...";
  std::vector<std::string> parts;
  for (const TypeId argument : type.arguments) {
    const bool is_result = type.kind == Kind::Function && parts.size() == 1;
    const bool is_loose = types[argument].kind == Kind::Function || types[argument].kind == Kind::Tuple;
    const std::string text = type_text(types, argument, is_result ? depth : depth + 1);
    parts.push_back(is_loose && !is_result ? "(" + text + ")" : text);
  }
  if (type.kind == Kind::Function) return parts[0] + " -> " + parts[1];
  if (type.kind == Kind::Tuple) return fmt::format("{}", fmt::join(parts, " * "));
  if (type.kind == Kind::Exception) return "exn";
  const std::string name =
      type.kind <= Kind::Array ? simple_names.at(static_cast<std::size_t>(type.kind)) : type.name.string();
  if (parts.size() > 1) return fmt::format("({}) {}", fmt::join(parts, ", "), name);
  return parts.empty() ? name : parts[0] + " " + name;
}

class Printer {
 public:
  explicit Printer(Program& program) : program_(program) {}

  Listing run() && {
    print(program_.main);
    write("\n");
    return std::move(listing_);
  }

 private:
  void write(std::string_view text) { listing_.text += text; }
  void new_line() { listing_.text.append("\n").append(2 * std::min(depth_, deepest_indentation), ' '); }

  std::string name(VariableId id) const {
    const Name source = program_.variables[id].name;
    return fmt::format("{}/{}", source.empty() ? "t" : source.text(), id.index);
  }

  std::string parameters(const Variables& variables) const {
    std::string text;
    for (const VariableId variable : variables) text += " " + name(variable);
    return text;
  }

  std::string constructor(TypeId type, std::uint32_t index) {
    return program_.types.constructors(type)[index].name.string();
  }

  bool takes_lines(ExprId id) const {
    const auto is = [&]<class... Kinds>(const Kinds&...) {
      return (... || (boost::get<Kinds>(&program_.exprs[id].node) != nullptr));
    };
    return is(Block{}, If{}, Case{}, Join{}, Try{});
  }

  /// `heading`, then `id`: on the same line if it is simple, else indented below.
  void nested(const std::string& heading, ExprId id) {
    write(heading);
    const bool is_indented = takes_lines(id);
    depth_ += is_indented ? 1 : 0;
    if (is_indented) new_line();
    if (!is_indented && !heading.empty()) write(" ");
    print(id);
    depth_ -= is_indented ? 1 : 0;
  }

  void clause(const std::string& heading, ExprId id) {
    new_line();
    nested(heading, id);
  }

  void call(std::string_view callee, const Exprs& arguments) {
    write(callee);
    write("(");
    for (std::size_t index = 0; index < arguments.size(); ++index)
      nested(index > 0 ? "," : "", arguments[index]);
    write(")");
  }

  void operand(ExprId id) {
    if (boost::get<Use>(&program_.exprs[id].node) != nullptr) return print(id);
    call("", {id});
  }

  void print(const Block& block) {
    for (const Definition& definition : block.definitions) {
      for (const Binding& binding : definition) {
        const VariableId variable = binding.variable;
        const bool is_function = boost::get<Lambda>(&program_.exprs[binding.value].node) != nullptr;
        if (depth_ == 0) listing_.begin_section(variable && is_function ? name(variable) : "main");
        const char* keyword = &binding == &definition.front() ? "let" : "and";
        nested(variable ? fmt::format("{} {} : {} =", keyword, name(variable),
                                      type_text(program_.types, program_.variables[variable].type))
                        : "do",
               binding.value);
        new_line();
      }
    }
    print(block.result);
  }

  void print(const Case& choice) {
    const TypeId type = program_.exprs[choice.subject].type;
    std::vector<std::string> keys(choice.arms.size());
    for (const auto& [low, high, arm] : choice.ranges) {
      keys[arm] +=
          "| " + (program_.types[type].has_constructors() ? constructor(type, low) : std::to_string(low));
      keys[arm] += low == high ? " " : fmt::format("..{} ", high);
    }
    nested("case", choice.subject);
    for (std::size_t arm = 0; arm < keys.size(); ++arm) clause(keys[arm] + "->", choice.arms[arm]);
    if (choice.otherwise) clause("| _ ->", choice.otherwise);
  }

  void print(const Number& number, TypeId type) {
    const bool is_float = program_.types[type].kind == Kind::Float;
    write(is_float ? fmt::format("{:#}", std::bit_cast<double>(number.bits)) : std::to_string(number.bits));
  }

  void print(const Construct& data, TypeId type) {
    if (data.arguments.empty()) return write(constructor(type, data.constructor));
    call(constructor(type, data.constructor), data.arguments);
  }

  void print(ExprId id) {
    const Expr& expr = program_.exprs[id];
    if (!takes_lines(id)) listing_.mark(expr.location);
    match(
        expr.node, [&](const Use& use) { write(name(use.variable)); },
        [&](const Number& number) { print(number, expr.type); },
        [&](const Text& text) { write(fmt::format("{:?}", text.bytes)); },
        [&](const Lambda& lambda) { nested("fun" + parameters(lambda.parameters) + " ->", lambda.body); },
        [&](const Apply& apply) {
          operand(apply.function);
          call("", apply.arguments);
        },
        [&](const Primitive& primitive) {
          write("%");
          call(operation_names.at(static_cast<std::size_t>(primitive.operation)), primitive.arguments);
        },
        [&](const CallC& foreign) { call("external " + foreign.function.string(), foreign.arguments); },
        [&](const Construct& data) { print(data, expr.type); },
        [&](const Project& read) {
          operand(read.object);
          write(fmt::format(".{}", read.field));
        },
        [&](const Assign& assign) {
          operand(assign.object);
          nested(fmt::format(".{} <-", assign.field), assign.value);
        },
        [&](const Reserve& reserve) {
          reserve.object ? call("%fill", {reserve.object, reserve.model}) : call("%reserve", {});
        },
        [&](const Block& block) { print(block); },
        [&](const If& choice) {
          nested("if", choice.condition);
          clause("then", choice.then_branch);
          clause("else", choice.else_branch);
        },
        [&](const Case& choice) { print(choice); },
        [&](const Join& join) {
          print(join.body);
          for (const JoinPoint& point : join.points)
            clause(fmt::format("where label{}{} =", point.label.index, parameters(point.parameters)),
                   point.body);
        },
        [&](const Jump& jump) { call(fmt::format("jump label{}", jump.label.index), jump.arguments); },
        [&](const Try& attempt) {
          nested("try", attempt.body);
          clause("with " + name(attempt.exception) + " ->", attempt.handler);
        },
        [&](const Raise& raise) { call(raise.is_reraise ? "reraise" : "raise", {raise.exception}); },
        [&](const Unreachable&) { write("unreachable"); });
  }

  Program& program_;
  Listing listing_;
  std::size_t depth_ = 0;
};

}  // namespace

Listing print(Program& program) { return Printer(program).run(); }

}  // namespace mincc::mono
