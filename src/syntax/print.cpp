// Prints the tree as nested lists, so that the grouping which the parser chose is plain to see:
//     let y = 1 + f x     becomes     (let (y (+ 1 (f x))))
// A list that does not fit on a line has its parts one under another.
#include "syntax/print.hpp"

#include <fmt/format.h>

#include "support/match.hpp"
#include "syntax/outline.hpp"

namespace mincc::syntax {
namespace {

std::string quoted(std::string_view text, char quote) {
  std::string result(1, quote);
  for (const char byte : text) {
    if (byte == quote || byte == '\\') result += '\\';
    if (byte == '\n')
      result += "\\n";
    else if (byte < ' ' || byte > '~')
      result += fmt::format("\\{:03}", static_cast<unsigned char>(byte));
    else
      result += byte;
  }
  return result + quote;
}

std::string character(std::int64_t code) { return quoted(std::string(1, static_cast<char>(code)), '\''); }

class Printer {
 public:
  explicit Printer(const Tree& tree) : tree_(tree) {}

  std::string print() && {
    for (const ItemId item : tree_.top_level) put(item);
    return out_.text();
  }

 private:
  /// A list of whatever can be put. Parts that are absent leave no trace.
  template <class... Parts>
  void list(const Parts&... parts) {
    out_.open();
    (put(parts), ...);
    out_.close();
  }

  template <class Part>
  void put(const std::vector<Part>& parts) {
    for (const Part& part : parts) put(part);
  }
  template <class Tag>
  void put(Id<Tag> id) {
    if (id) put(tree_[id]);
  }

  // ---- Words

  void put(std::string_view word) { out_.word(word); }
  void put(Name name) { put(name.text()); }
  void put(const Identifier& identifier) { put(identifier.name); }
  static std::string_view word_if(bool holds, std::string_view word) { return holds ? word : ""; }

  void put(const Path& path) {
    std::string text;
    for (const Name module : path.modules) text += module.string() + ".";
    put(text + path.name.string());
  }

  void put(const Label& label) {
    if (label.kind != Label::Kind::Positional)
      put(fmt::format("{}{}:", label.kind == Label::Kind::Optional ? '?' : '~', label.name.text()));
  }

  void put(const Constant& constant) {
    switch (constant.kind) {
      case Constant::Kind::Int: return put(std::to_string(constant.integer));
      case Constant::Kind::Int32: return put(std::to_string(constant.integer) + "l");
      case Constant::Kind::Int64: return put(std::to_string(constant.integer) + "L");
      case Constant::Kind::Char: return put(character(constant.integer));
      case Constant::Kind::Float: return put(fmt::format("{:#}", constant.real));
      case Constant::Kind::String: return put(quoted(constant.text, '"'));
    }
  }

  void put(const Attribute& attribute) {
    const std::string payload = attribute.payload.empty() ? "" : " " + quoted(attribute.payload, '"');
    put(fmt::format("[@{}{}]", attribute.name.text(), payload));
  }

  // ---- Types

  void put(const Type& type) {
    match(
        type.node, [&](const AnyType&) { put("_"); },
        [&](const TypeVariable& variable) { put("'" + variable.name.string()); },
        [&](const ArrowType& arrow) { list("->", arrow.label, arrow.parameter, arrow.result); },
        [&](const TupleType& tuple) { list("*", tuple.elements); },
        [&](const NamedType& named) {
          if (named.inside) return list("inside", named.inside, named.path, named.arguments);
          named.arguments.empty() ? put(named.path) : list(named.path, named.arguments);
        },
        [&](const AliasType& alias) { list("as", alias.type, "'" + alias.variable.string()); },
        [&](const PolymorphicType& scheme) { list("forall", scheme.variables, scheme.body); });
  }

  void put(const FieldDeclaration& field) {
    list(word_if(field.is_mutable, "mutable"), field.name, ":", field.type);
  }
  void put(const ConstructorDeclaration& declared) {
    list(declared.name, declared.arguments, declared.fields);
  }

  void put(const TypeParameter& parameter) {
    using enum TypeParameter::Variance;
    put(fmt::format("{}'{}",
                    parameter.variance == Covariant ? "+" : word_if(parameter.variance == Contravariant, "-"),
                    parameter.name.name.text()));
  }

  void put(const TypeDeclaration& declared) {
    list(declared.name, declared.parameters, word_if(declared.is_private, "private"),
         word_if(bool(declared.manifest), "="), declared.manifest, declared.constructors, declared.fields,
         declared.attributes);
  }

  // ---- Patterns

  void put(const RecordPattern::Field& field) { list(field.name, field.pattern); }

  void put(const Pattern& pattern) {
    match(
        pattern.node, [&](const AnyPattern&) { put("_"); },
        [&](const VariablePattern& variable) { put(variable.name); },
        [&](const Constant& constant) { put(constant); },
        [&](const AliasPattern& alias) { list("as", alias.pattern, alias.name); },
        [&](const RangePattern& range) { list("..", character(range.low), character(range.high)); },
        [&](const TuplePattern& tuple) { list("tuple", tuple.elements); },
        [&](const ConstructorPattern& made) {
          made.argument ? list(made.constructor, made.argument) : put(made.constructor);
        },
        [&](const ListPattern& cells) { list(cells.tail ? "::" : "list", cells.elements, cells.tail); },
        [&](const ArrayPattern& array) { list("array", array.elements); },
        [&](const RecordPattern& record) { list("record", record.fields); },
        [&](const OrPattern& either) { list("|", either.alternatives); },
        [&](const AnnotatedPattern& annotated) { list(":", annotated.pattern, annotated.type); },
        [&](const LazyPattern& lazy) { list("lazy", lazy.pattern); },
        [&](const ExceptionPattern& raised) { list("exception", raised.pattern); },
        [&](const OpenPattern& open) { list("open", open.module, open.pattern); });
  }

  // ---- Expressions

  void put(const Parameter& parameter) {
    put(parameter.label);
    if (!parameter.pattern) return list("type", parameter.new_type);
    parameter.default_value ? list("default", parameter.pattern, parameter.default_value)
                            : put(parameter.pattern);
  }

  void put(const Argument& argument) {
    put(argument.label);
    put(argument.value);
  }

  void put(const Case& each) {
    list(each.pattern, word_if(bool(each.guard), "when"), each.guard, "->", each.body);
  }
  void put(const Record::Field& field) { list(field.name, field.value); }

  void put(const Expr& expression) {
    expression.attributes.empty() ? put(expression.node) : list(expression.attributes, expression.node);
  }

  void put(const decltype(Expr::node)& node) {
    constexpr std::string_view match_keywords[] = {"match", "try", "function"};
    match(
        node, [&](const Constant& constant) { put(constant); },
        [&](const Variable& variable) { put(variable.path); },
        [&](const Block& block) { list("block", block.steps, block.result); },
        [&](const Function& function) { list("fun", function.parameters, "->", function.body); },
        [&](const Apply& call) { list(call.function, call.arguments); },
        [&](const Match& match) {
          list(match_keywords[static_cast<int>(match.kind)], match.subject, match.cases);
        },
        [&](const Tuple& tuple) { list("tuple", tuple.elements); },
        [&](const Construct& made) {
          made.argument ? list(made.constructor, made.argument) : put(made.constructor);
        },
        [&](const List& cells) { list(cells.tail ? "::" : "list", cells.elements, cells.tail); },
        [&](const Array& array) { list("array", array.elements); },
        [&](const Record& record) {
          list("record", record.base, word_if(bool(record.base), "with"), record.fields);
        },
        [&](const FieldAccess& access) {
          list(access.new_value ? "set-field" : "field", access.record, access.field, access.new_value);
        },
        [&](const If& choice) { list("if", choice.condition, choice.then_branch, choice.else_branch); },
        [&](const While& loop) { list("while", loop.condition, loop.body); },
        [&](const For& loop) {
          list("for", loop.index, loop.first, loop.is_downward ? "downto" : "to", loop.last, loop.body);
        },
        [&](const Annotated& annotated) {
          list(annotated.coerced_to ? ":>" : ":", annotated.value, annotated.type, annotated.coerced_to);
        },
        [&](const Assert& check) { list("assert", check.condition); },
        [&](const Lazy& lazy) { list("lazy", lazy.value); });
  }

  // ---- Modules and items

  void put(const FunctorParameter& parameter) { list(parameter.name, parameter.type); }

  void put(const Module& module) {
    match(
        module.node, [&](const ModulePath& named) { put(named.path); },
        [&](const Structure& structure) { list("struct", structure.items); },
        [&](const Functor& functor) { list("functor", functor.parameter, functor.body); },
        [&](const FunctorApplication& call) { list(call.functor, call.argument); },
        [&](const ConstrainedModule& sealed) { list(":", sealed.module, sealed.type); });
  }

  void put(const WithConstraint& constraint) {
    list(constraint.type ? "type" : "module", constraint.path, constraint.parameters,
         constraint.is_destructive ? ":=" : "=", constraint.type, constraint.module);
  }

  void put(const ModuleType& type) {
    match(
        type.node, [&](const ModuleTypePath& named) { put(named.path); },
        [&](const Signature& signature) { list("sig", signature.items); },
        [&](const FunctorType& functor) { list("functor", functor.parameter, functor.result); },
        [&](const ConstrainedModuleType& refined) { list("with", refined.base, refined.constraints); },
        [&](const TypeOfModule& of) { list("module-type-of", of.module); });
  }

  void put(const Binding& binding) { list(binding.pattern, binding.attributes, binding.value); }

  void put(const Item& item) {
    const auto entry = [&](const auto&... parts) { list(parts..., item.attributes); };
    match(
        item.node, [&](const Let& let) { entry(let.is_recursive ? "let rec" : "let", let.bindings); },
        [&](const Evaluate& step) { put(step.value); },
        [&](const ValueDeclaration& value) {
          entry(value.primitive ? "external" : "val", value.name, value.type,
                value.primitive ? quoted(*value.primitive, '"') : "");
        },
        [&](const TypeDefinition& types) {
          entry(types.is_recursive ? "type" : "type nonrec", types.declarations);
        },
        [&](const ExceptionDefinition& raised) {
          entry("exception", raised.constructor, word_if(raised.same_as.has_value(), "="),
                raised.same_as.value_or(Path()));
        },
        [&](const ModuleDefinition& defined) { entry("module", defined.name, defined.module); },
        [&](const ModuleDeclaration& declared) { entry("module", declared.name, ":", declared.type); },
        [&](const ModuleTypeDefinition& defined) { entry("module type", defined.name, defined.type); },
        [&](const Open& open) { entry("open", open.module); },
        [&](const Include& include) { entry("include", include.module); },
        [&](const IncludeSignature& include) { entry("include", include.type); });
  }

  void put(const char* word) { put(std::string_view(word)); }
  void put(const std::string& word) { put(std::string_view(word)); }

  const Tree& tree_;
  Outline out_;
};

}  // namespace

std::string print(const Tree& tree) { return Printer(tree).print(); }

}  // namespace mincc::syntax
