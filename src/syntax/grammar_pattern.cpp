// The grammar of patterns: a flat run of operands with `::`, `,`, `|` and `as` between them.
#include "syntax/desugar.hpp"
#include "syntax/grammar.hpp"
#include "syntax/literal.hpp"
#include "syntax/operators.hpp"

namespace mincc::syntax::grammar {
namespace {

using Patterns = std::vector<PatternId>;

Constant signed_constant(Builder& builder, Location location, const Token* sign, const Token* token) {
  const Constant& constant = builder.constant(*token);
  if (!sign) return constant;
  if (constant.kind == Constant::Kind::Char || constant.kind == Constant::Kind::String)
    throw CompileError(location, "only a number can have a sign");
  return sign->is("-"_kind) ? negated(constant) : constant;
}

PatternId constant_or_range(Builder& builder, Location location, Constant first, const Token* last_token) {
  if (!last_token) return builder.add(Pattern{std::move(first), location});
  const Constant& last = builder.constant(*last_token);
  if (first.kind != Constant::Kind::Char || last.kind != Constant::Kind::Char)
    throw CompileError({location,
                        "only characters have range patterns",
                        {},
                        {"test a number with a guard, as in `n when 1 <= n && n <= 9`"}});
  const auto [low, high] = std::minmax(first.integer, last.integer);
  return builder.add(Pattern{RangePattern{std::uint8_t(low), std::uint8_t(high)}, location});
}

PatternId constructed(Builder& builder, Location location, Path constructor, PatternId argument) {
  const auto* pair = argument ? boost::get<TuplePattern>(&builder.tree[argument].node) : nullptr;
  if (constructor.name == "::" && pair && pair->elements.size() == 2)
    return builder.add(Pattern{ListPattern{{pair->elements[0]}, pair->elements[1]}, location});
  return builder.add(Pattern{ConstructorPattern{std::move(constructor), argument}, location});
}

PatternId bare_constructor(Builder& builder, Location location, Path constructor) {
  return constructed(builder, location, std::move(constructor), {});
}

PatternId parenthesised_pattern(Builder& builder, Location location, PatternId inner, TypeId type) {
  const PatternId whole = annotated_pattern(builder, location, inner, type);
  builder.tree.patterns[whole].location = location;
  return whole;
}

RecordPattern::Field field_pattern(Builder& builder, Location location, Path name, TypeId type,
                                   PatternId value) {
  if (!value) value = variable_pattern(builder, name.location, {name.name, name.location});
  return {std::move(name), annotated_pattern(builder, location, value, type)};
}

constexpr auto element_patterns = -(pattern % ";"_t >> -";"_t);
constexpr auto record_field = build(lower_path >> -(":"_t > type) >> -("="_t > pattern), field_pattern);

}  // namespace

constexpr x3::rule<struct bracketed_tag, PatternId> bracketed{"`(`"};
constexpr auto bracketed_def = refuse("("_t >> "module"_t, "first-class modules") >>
                               refuse("("_t >> "type"_t, "GADTs") >>
                               (build("("_t > pattern > -(":"_t > type) > ")"_t, parenthesised_pattern)   //
                                | node<Pattern, ListPattern, Patterns>("["_t > element_patterns > "]"_t)  //
                                |
                                node<Pattern, ArrayPattern, Patterns>("[|"_t > element_patterns > "|]"_t)  //
                                | node<Pattern, RecordPattern, std::vector<RecordPattern::Field>>(         //
                                      "{"_t > record_field % ";"_t > -(";"_t >> "_"_t) > -";"_t > "}"_t));

constexpr auto simple_pattern_def =
    build(value_name, variable_pattern)  //
    | node<Pattern, AnyPattern>("_"_t)   //
    | build(build(-keep("-"_t | "+"_t) >> keep("<constant>"_t), signed_constant) >>
                -(".."_t > keep("<constant>"_t)),
            constant_or_range)                   //
    | build(constructor_path, bare_constructor)  //
    | bracketed                                  //
    | node<Pattern, OpenPattern, Path, PatternId>(upper_path >> "."_t > bracketed);

constexpr x3::rule<struct pattern_operand_tag, PatternId> pattern_operand{"a pattern"};
constexpr auto pattern_operand_def =
    nested<PatternId>(build(constructor_path >> -pattern_operand, constructed)            //
                      | simple_pattern                                                    //
                      | node<Pattern, LazyPattern, PatternId>("lazy"_t > simple_pattern)  //
                      | node<Pattern, ExceptionPattern, PatternId>("exception"_t > pattern_operand));

BOOST_SPIRIT_DEFINE(bracketed, pattern_operand)

constexpr auto pattern_link =
    record<PatternLink, const Token*, PatternId>(keep("::"_t | ","_t | "|"_t) > pattern_operand) |
    record<PatternLink, const Token*, PatternId>(keep("as"_t) > build(value_name, variable_pattern));

constexpr auto pattern_def = nested<PatternId>(build(pattern_operand >> *pattern_link, fold_pattern));

MINCC_DEFINE_SHARED_RULE(simple_pattern)
MINCC_DEFINE_SHARED_RULE(pattern)

}  // namespace mincc::syntax::grammar
