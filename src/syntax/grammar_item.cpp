// The grammar of a file's top level, and of what stands in `struct ... end` and `sig ... end`.
#include "syntax/grammar.hpp"

namespace mincc::syntax::grammar {
namespace {

using Items = std::vector<ItemId>;

ItemId finished(Builder& builder, Location location, ItemId id) {
  Item& item = builder.tree.items[id];
  item.location = location;
  builder.claim_attributes_after(location.end, 2, item.attributes);
  return id;
}

ItemId evaluate(Builder& builder, Location location, ExprId value) {
  return builder.add(Item{Evaluate{value}, location});
}

/// A `let` that starts a phrase turns out to start an expression if `in` follows.
ItemId definition_or_block(Builder& builder, Location location, ItemId definition, ExprId body) {
  if (!body) return definition;
  Expr& rest = builder.tree.expressions[body];
  auto* const block = boost::get<Block>(&rest.node);
  if (!block) return evaluate(builder, location, builder.add(Expr{Block{{definition}, body}, location}));
  block->steps.insert(block->steps.begin(), definition);
  rest.location = location;
  return evaluate(builder, location, body);
}

/// Leaves out the phrases that were not there.
Items present_items(Builder&, Location, ItemId first, Items items) {
  items.insert(items.begin(), first);
  std::erase(items, ItemId());
  return items;
}

/// The type variables of a `val` are general whether or not it says so.
constexpr auto quantifier = +"<'a>"_t >> "."_t;

constexpr auto module_type_definition = node<Item, ModuleTypeDefinition, Identifier, ModuleTypeId>(
    "module"_t >> "type"_t > (upper_name | lower_name) > -("="_t > module_type));

}  // namespace

constexpr auto open_item_def = node<Item, Open, ModuleId>("open"_t > -"!"_t > module_expression);
MINCC_DEFINE_SHARED_RULE(open_item)

constexpr x3::rule<struct common_item_tag, ItemId> common_item{"a definition"};
constexpr auto common_item_def =
    type_definition | exception_definition | external_declaration | open_item | module_type_definition;

constexpr x3::rule<struct definition_tag, ItemId> definition{"a definition"};
constexpr auto definition_def = build(let_definition | common_item | ("module"_t > module_binding) |
                                          node<Item, Include, ModuleId>("include"_t > module_expression),
                                      finished);

/// An expression may stand only first in a structure, or after `;;`.
constexpr x3::rule<struct phrase_tag, ItemId> phrase{"a definition"};
constexpr auto phrase_def =
    build(!("let"_t >> ("open"_t | "module"_t | "exception"_t)) >> let_definition >> -("in"_t > sequence),
          definition_or_block) |
    build(sequence, evaluate);

constexpr x3::rule<struct declaration_tag, ItemId> declaration{"a declaration"};
constexpr auto declaration_def = build(
    node<Item, ValueDeclaration, Identifier, TypeId>("val"_t > value_name > ":"_t > -quantifier > type)  //
        | common_item | ("module"_t > module_declaration)                                                //
        | node<Item, IncludeSignature, ModuleTypeId>("include"_t > module_type),
    finished);

constexpr x3::rule<struct next_item_tag, ItemId> next_item{"a definition"};
constexpr auto next_item_def = definition | (+";;"_t >> -phrase);

BOOST_SPIRIT_DEFINE(common_item, definition, phrase, declaration, next_item)

constexpr auto structure_def = build(-phrase >> *next_item, present_items);
constexpr auto signature_def = *";;"_t >> *(declaration >> *";;"_t);

MINCC_DEFINE_SHARED_RULE(structure)
MINCC_DEFINE_SHARED_RULE(signature)

}  // namespace mincc::syntax::grammar
