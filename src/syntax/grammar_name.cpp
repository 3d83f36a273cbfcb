// The grammar of names: `x`, `( +. )`, `Some`, `List.map`.
#include "syntax/grammar.hpp"

namespace mincc::syntax::grammar {
namespace {

Identifier named_by_token(Builder&, Location location, const Token* token) { return {token->name, location}; }
Identifier unit_name(Builder&, Location location) { return {Name("()"), location}; }

/// `( .%() )` or `( .%[]<- )`.
Identifier indexing_name(Builder&, Location location, const Token* symbol, const Token* opener,
                         bool assigns) {
  return {
      Name(symbol->name.string() + opener[0].name.string() + opener[1].name.string() + (assigns ? "<-" : "")),
      location};
}

Name qualifier_name(Builder&, Location, const Token* token) { return token->name; }

Path qualified(Builder&, Location location, std::vector<Name> modules, Identifier last) {
  return {std::move(modules), last.name, location};
}

Path last_is_name(Builder&, Location location, std::vector<Name> names) {
  const Name last = names.back();
  names.pop_back();
  return {std::move(names), last, location};
}

constexpr auto operator_symbol =
    (any_infix - ("::"_t | ","_t)) | "<prefix>"_t | "!"_t | "<let op>"_t | "<and op>"_t;
constexpr auto empty_brackets = "("_t >> ")"_t | "["_t >> "]"_t | "{"_t >> "}"_t;
constexpr auto module_word = build(keep("<Upper>"_t), qualifier_name);
constexpr auto qualifiers = *build(keep("<Upper>"_t) >> "."_t, qualifier_name);

}  // namespace

constexpr auto lower_name_def = build(keep("<lower>"_t), named_by_token);
constexpr auto upper_name_def = build(keep("<Upper>"_t), named_by_token);
constexpr auto module_name_def = build(keep("<Upper>"_t | "_"_t), named_by_token);

constexpr auto value_name_def =
    lower_name_def                                                    //
    | build("("_t >> keep(operator_symbol) >> ")"_t, named_by_token)  //
    | build("("_t >> keep("<dot op>"_t) >> keep(empty_brackets) >> flag("<-"_t) >> ")"_t, indexing_name);

constexpr auto constructor_name_def = build(keep("<Upper>"_t | "true"_t | "false"_t), named_by_token)  //
                                      | build("("_t >> ")"_t, unit_name)                               //
                                      | build("("_t >> keep("::"_t) >> ")"_t, named_by_token);

constexpr auto value_path_def = build(qualifiers >> value_name, qualified);
constexpr auto lower_path_def = build(qualifiers >> lower_name, qualified);
constexpr auto constructor_path_def = build(qualifiers >> constructor_name, qualified);
constexpr auto upper_path_def = build(module_word % "."_t, last_is_name);

MINCC_DEFINE_SHARED_RULE(lower_name)
MINCC_DEFINE_SHARED_RULE(upper_name)
MINCC_DEFINE_SHARED_RULE(module_name)
MINCC_DEFINE_SHARED_RULE(value_name)
MINCC_DEFINE_SHARED_RULE(constructor_name)
MINCC_DEFINE_SHARED_RULE(value_path)
MINCC_DEFINE_SHARED_RULE(lower_path)
MINCC_DEFINE_SHARED_RULE(constructor_path)
MINCC_DEFINE_SHARED_RULE(upper_path)

}  // namespace mincc::syntax::grammar
