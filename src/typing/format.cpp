// Format expansion: a format literal becomes the code that prints or scans it, so that inference gives it
// OCaml's type with no rule of its own, and nothing is interpreted at run time.
//     "%d\n"   becomes   { format_text = "%d\n";
//                          format_printer = (fun k -> fun x0 -> k (fun sink -> put_int x0; put_char '\n'));
//                          format_scanner = no_scanner }
// runtime/stdlib/printf.ml and scanf.ml have the functions that the code calls. Linear in the format.
#include "typing/format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "support/diagnostic.hpp"
#include "typing/format_parse.hpp"

namespace mincc::typing::formats {
namespace {

using syntax::Constant;
using syntax::ExprId;
using Kind = Conversion::Kind;

constexpr std::int64_t max_int = (std::int64_t{1} << 62) - 1;

/// Makes syntax, all at one location. Steps gather until `block` takes them.
class Builder {
 public:
  Builder(syntax::Tree& tree, Location location) : tree_(tree), location_(location) {}

  ExprId integer(std::int64_t value) { return add(Constant{Constant::Kind::Int, value}); }
  ExprId character(char c) { return add(Constant{Constant::Kind::Char, static_cast<unsigned char>(c)}); }
  ExprId string(std::string_view text) {
    return add(Constant{.kind = Constant::Kind::String, .text = std::string(text)});
  }
  ExprId variable(Name name) { return add(syntax::Variable{{{}, name, location_}}); }
  ExprId variable(std::string_view name) { return variable(Name(name)); }

  ExprId member(std::string_view module, std::string_view name) {
    return add(syntax::Variable{{{Name(module)}, Name(name), location_}});
  }

  ExprId apply(ExprId function, const std::vector<ExprId>& values) {
    syntax::Apply call{function};
    for (ExprId value : values) call.arguments.push_back({{}, value});
    return values.empty() ? function : add(std::move(call));
  }

  ExprId function(const std::vector<Name>& names, ExprId body) {
    syntax::Function lambda{{}, body};
    for (Name name : names) lambda.parameters.push_back({{}, pattern(name)});
    return names.empty() ? body : add(std::move(lambda));
  }

  /// `fun k -> fun parameters -> k action`
  ExprId collector(const std::vector<Name>& parameters, ExprId action) {
    return function({Name("k")}, function(parameters, apply(variable("k"), {action})));
  }

  ExprId record(std::initializer_list<std::pair<std::string_view, ExprId>> fields) {
    syntax::Record record;
    for (auto [name, value] : fields) record.fields.push_back({{{}, Name(name), location_}, value});
    return add(std::move(record));
  }

  ExprId unit() { return add(syntax::Construct{{{}, Name("()"), location_}}); }

  void evaluate(ExprId value) { steps_.push_back(tree_.items.add({syntax::Evaluate{value}, location_})); }

  void bind(Name name, ExprId value) {
    steps_.push_back(
        tree_.items.add({syntax::Let{false, {{pattern(name), value, {}, location_}}}, location_}));
  }

  ExprId block(ExprId result) {
    return steps_.empty() ? result : add(syntax::Block{std::exchange(steps_, {}), result});
  }

 private:
  ExprId add(auto node) { return tree_.expressions.add({std::move(node), location_}); }
  syntax::PatternId pattern(Name name) {
    return tree_.patterns.add({syntax::VariablePattern{name}, location_});
  }

  syntax::Tree& tree_;
  Location location_;
  std::vector<syntax::ItemId> steps_;
};

Name add_name(std::vector<Name>& names, char prefix) {
  return names.emplace_back(fmt::format("{}{}", prefix, names.size()));
}

class PrinterExpander : Builder {
 public:
  using Builder::Builder;

  ExprId expand(const std::vector<FormatPiece>& pieces) {
    for (const auto& [text, conversion] : pieces) {
      if (text.size() == 1) call("put_char", {character(text[0])});
      if (text.size() > 1) call("put_string", {string(text)});
      if (conversion.is_skipped)
        refuse('_');
      else
        print(conversion);
    }
    return collector(parameters_, function({Name("sink")}, block(unit())));
  }

 private:
  void print(const Conversion& conversion) {
    const bool is_plain = !conversion.width && !conversion.precision && conversion.flags == 0;
    switch (conversion.kind) {
      case Kind::Int:
        if (is_plain && (conversion.letter == 'd' || conversion.letter == 'i'))
          return evaluate(apply(variable("put_int"), {argument()}));
        return print_number("format_int", conversion.letter, conversion);
      case Kind::Counter: return print_number("format_int", 'u', conversion);
      case Kind::Int32: return print_number("format_int32", conversion.letter, conversion);
      case Kind::Int64: return print_number("format_int64", conversion.letter, conversion);
      case Kind::Float: return print_number("format_float", conversion.letter, conversion);
      case Kind::String:
        if (is_plain && conversion.letter == 's') return call("put_string", {argument()});
        return call("format_string", {character(conversion.letter), integer(conversion.flags),
                                      text_width(conversion), argument()});
      case Kind::Bool:
        return call("format_bool", {integer(conversion.flags), text_width(conversion), argument()});
      case Kind::Char: return call(conversion.letter == 'c' ? "put_char" : "put_char_literal", {argument()});
      case Kind::Printer: {
        const ExprId printer = argument(), value = argument();
        return call(
            "call_printer",
            {variable("sink"), function({Name("channel")}, apply(printer, {variable("channel"), value}))});
      }
      case Kind::Action: return call("call_printer", {variable("sink"), argument()});
      case Kind::Flush: return call("flush_sink", {variable("sink")});
      case Kind::Members: call("put_string", {argument()}); return refuse('[');
      case Kind::Reader: argument(); return refuse('r');
      case Kind::Nothing: return;
    }
  }

  // A braced list is evaluated in order, so the arguments are numbered as the format takes them.
  void print_number(std::string_view function, char letter, const Conversion& conversion) {
    call(function, {character(letter), integer(conversion.flags), width(conversion.width),
                    precision(conversion.precision), argument()});
  }

  ExprId width(FormatSize size) { return size.is_argument ? argument() : integer(size.written.value_or(0)); }

  ExprId precision(FormatSize size) {
    return size.is_argument ? apply(variable("abs"), {argument()}) : integer(size.written.value_or(-1));
  }

  /// Text is never cut short: as in OCaml, a precision alone counts as a width.
  ExprId text_width(const Conversion& conversion) {
    return width(conversion.width ? conversion.width : conversion.precision);
  }

  void refuse(char letter) {
    call("refuse", {variable("sink"), string(fmt::format("Printf: bad conversion %{}", letter))});
  }
  void call(std::string_view name, const std::vector<ExprId>& values) {
    evaluate(apply(member("Printf", name), values));
  }
  ExprId argument() { return variable(add_name(parameters_, 'x')); }

  std::vector<Name> parameters_;
};

class ScannerExpander : Builder {
 public:
  using Builder::Builder;

  ExprId expand(std::vector<FormatPiece> pieces) {
    for (std::size_t index = 0; index < pieces.size(); ++index) {
      const auto& [text, conversion] = pieces[index];
      if (!text.empty()) evaluate(text == " " ? call("skip_blanks") : call("expect", {string(text)}));
      if (conversion.kind == Kind::Flush) evaluate(call("expect_end"));
      if (conversion.kind == Kind::Flush || conversion.kind == Kind::Nothing) continue;
      const ExprId value = read(conversion, pieces[index + 1].text);
      bind(conversion.is_skipped ? Name("_skipped") : add_name(results_, 'x'), value);
    }
    std::vector<ExprId> values;
    for (Name result : results_) values.push_back(variable(result));
    const ExprId give = function({Name("receiver")}, apply(variable("receiver"), values));
    return collector(readers_, function({Name("source"), Name("channel")}, block(give)));
  }

 private:
  ExprId read(const Conversion& conversion, std::string& text_after) {
    const auto letter = [&] { return character(conversion.letter); };
    const auto width = [&] { return integer(conversion.width.written.value_or(max_int)); };
    const auto precision = [&] { return integer(conversion.precision.written.value_or(max_int)); };
    switch (conversion.kind) {
      case Kind::Int:
        return conversion.letter == 'd' && !conversion.width ? call("read_decimal")
                                                             : call("read_int", {letter(), width()});
      case Kind::Int32: return call("read_int32", {letter(), width()});
      case Kind::Int64: return call("read_int64", {letter(), width()});
      case Kind::Float:
        if (std::string_view("FhH").find(conversion.letter) == std::string_view::npos)
          return call("read_float", {width(), precision()});
        return call("read_float_literal", {letter(), width(), precision()});
      case Kind::String:
        if (conversion.letter == 'S') return call("read_string_literal", {width()});
        if (const auto stop = take_stop(text_after)) return call("read_up_to", {width(), character(*stop)});
        return call("read_word", {width()});
      case Kind::Members: {
        const auto stop = take_stop(text_after);
        return call("read_members", {width(), bit_string(conversion.members), integer(stop ? *stop : -1)});
      }
      case Kind::Char:
        if (conversion.letter == 'C') return call("read_char_literal");
        return call(conversion.flags & Conversion::Zeros ? "look_at_char" : "read_char");
      case Kind::Bool: return call("read_bool");
      case Kind::Counter:
        return call(conversion.letter == 'n'   ? "char_count"
                    : conversion.letter == 'l' ? "line_count"
                                               : "token_count");
      case Kind::Reader: return apply(variable(add_name(readers_, 'r')), {variable("channel")});
      case Kind::Printer:
      case Kind::Action:
      case Kind::Flush:
      case Kind::Nothing: break;
    }
    impossible("format expansion: the conversion reads a value");
  }

  /// In `%s@:` the string ends at a colon.
  static std::optional<unsigned char> take_stop(std::string& text_after) {
    if (text_after.size() < 2 || text_after[0] != '@') return std::nullopt;
    const char stop = text_after[1];
    text_after.erase(0, 2);
    return stop;
  }

  ExprId bit_string(const std::bitset<256>& members) {
    std::string bits(members.size() / 8, '\0');
    for (std::size_t c = 0; c < members.size(); ++c)
      bits[c / 8] = static_cast<char>(bits[c / 8] | members[c] << c % 8);
    return string(bits);
  }

  ExprId call(std::string_view name, std::vector<ExprId> values = {}) {
    values.insert(values.begin(), variable("source"));
    return apply(member("Internal_scan", name), values);
  }

  std::vector<Name> readers_, results_;
};

bool is_only_for_printing(const FormatPiece& piece) {
  const Conversion& conversion = piece.conversion;
  return conversion.kind == Kind::Printer || conversion.kind == Kind::Action ||
         conversion.width.is_argument || conversion.precision.is_argument;
}

bool takes_reader(const FormatPiece& piece) { return piece.conversion.kind == Kind::Reader; }

}  // namespace

ExpandedFormat expand_format(std::string_view text, Location location, FormatUse use) {
  const std::vector<FormatPiece> pieces = parse_format(text, location);
  // A half that is left out says nothing of the format's type, so one that the type depends on is made.
  const bool can_scan = std::ranges::none_of(pieces, is_only_for_printing);
  const bool has_reader = std::ranges::any_of(pieces, takes_reader);
  if (!can_scan && (use == FormatUse::Scan || has_reader))
    throw CompileError(location, "a format for Scanf cannot have %a, %t or `*`");

  ExpandedFormat expanded;
  Builder build(expanded.tree, location);
  const ExprId printer = use == FormatUse::Scan ? build.member("Printf", "no_printer")
                                                : PrinterExpander(expanded.tree, location).expand(pieces);
  const ExprId scanner = can_scan && (use != FormatUse::Print || has_reader)
                             ? ScannerExpander(expanded.tree, location).expand(pieces)
                             : build.member("Printf", "no_scanner");
  expanded.root = build.record(
      {{"format_text", build.string(text)}, {"format_printer", printer}, {"format_scanner", scanner}});
  return expanded;
}

}  // namespace mincc::typing::formats
