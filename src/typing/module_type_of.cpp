#include "typing/module_type_of.hpp"

#include "support/match.hpp"
#include "typing/declarations.hpp"
#include "typing/library.hpp"
#include "typing/modules.hpp"

namespace mincc::typing {
namespace {

using Visibility = Declaration::Visibility;

Entries public_members(const Module& module) {
  Entries members = module.members;
  std::erase_if(members, [](const Entry* entry) { return entry->is_internal; });
  return members;
}

class ModuleCopier {
 public:
  ModuleCopier(const Scope& scope, TypeIdentity identity)
      : scope_(scope), types_(scope.types()), identity_(identity) {}

  Module* run(const Module& module) {
    declare_types(module);
    for (const auto& [original, copy] : copies_) copy_body(types_[copy], original);
    return copy(module);
  }

 private:
  void declare_types(const Module& module) {
    for (Entry* entry : public_members(module)) {
      if (entry->is_broken) throw Abandoned();
      if (entry->space() == Space::Type) declare(entry->as<TypeName>().declaration, entry->name);
      if (entry->space() == Space::Module && !entry->as<ModuleName>().is_alias)
        declare_types(*entry->as<ModuleName>().module);
      if (entry->space() == Space::Constructor)
        declare_inline_record(entry->as<ConstructorName>().arguments, entry->name);
    }
  }

  void declare(DeclarationId original, Name name) {
    Declaration declaration = types_[original];
    declaration.name = name.string();
    if (declaration.visibility == Visibility::Library) {
      declaration.kind = Declaration::Kind::Abstract;
      declaration.constructors.clear();
      declaration.fields.clear();
    }
    for (const Constructor& constructor : declaration.constructors)
      declare_inline_record(constructor.arguments, constructor.name);
    copies_.try_emplace(original, scope_.declare(std::move(declaration)));
  }

  void declare_inline_record(std::span<const TypeId> arguments, Name name) {
    if (const DeclarationId record = inline_record(types_, arguments)) declare(record, name);
  }

  void copy_body(Declaration& declaration, DeclarationId original) {
    const TypeId itself = types_.applied(original, declaration.parameters);
    if (identity_ == TypeIdentity::Kept)
      declaration.definition = itself;
    else
      declaration.definition =
          Solver(types_, Sight::User).expand_once(itself) ? copy(declaration.definition) : TypeId();
    declaration.visibility = Visibility::Public;
    declaration.is_private &= declaration.kind != Declaration::Kind::Abstract;
    for (Constructor& constructor : declaration.constructors)
      for (TypeId& argument : constructor.arguments) argument = copy(argument);
    for (Field& field : declaration.fields) field.type = copy(field.type);
  }

  DeclarationId copy(DeclarationId id) const {
    const auto found = copies_.find(id);
    return found == copies_.end() ? id : found->second;
  }

  TypeId copy(TypeId id) {
    id = types_.resolve(id);
    Type type = types_[id];
    if (type.arguments.empty() && !type.declaration) return id;
    if (const auto found = copied_types_.find(id); found != copied_types_.end()) return found->second;
    std::vector<TypeId> arguments;
    for (TypeId argument : type.arguments) arguments.push_back(copy(argument));
    type.declaration = copy(type.declaration);
    return copied_types_[id] = types_.rebuilt(type, arguments);
  }

  Module* copy(const Module& module) {
    if (module.functor) return copy(*module.functor);
    Entries members = public_members(module);
    for (Entry*& entry : members) {
      if (entry->space() == Space::Value) check_if_deferred(*entry);
      entry = scope_.new_entry(*entry);
      match(
          entry->meaning, [&](Value& value) { value = {copy(value.type)}; },
          [&](TypeName& type) { type.declaration = copy(type.declaration); },
          [&](ConstructorName& constructor) { copy(constructor); },
          [&](FieldName& field) { field.declaration = copy(field.declaration); },
          [&](ModuleName& inner) { inner.module = inner.is_alias ? inner.module : copy(*inner.module); },
          [](ModuleTypeName&) {});
    }
    return scope_.new_module(std::move(members));
  }

  void copy(ConstructorName& constructor) {
    constructor.declaration = copy(constructor.declaration);
    if (!constructor.exception) return;
    Exception exception = scope_.program().exceptions[constructor.exception];
    exception.arguments.clear();
    for (TypeId argument : constructor.arguments) exception.arguments.push_back(copy(argument));
    constructor.exception = scope_.program().exceptions.add(std::move(exception));
    constructor.arguments = scope_.program().exceptions[constructor.exception].arguments;
  }

  /// The type of a functor is the type of its body, whatever it is applied to.
  Module* copy(Functor functor) {
    functor.implementation = nullptr;
    functor.is_type_only = true;
    return new_functor(scope_, std::move(functor));
  }

  const Scope& scope_;
  Types& types_;
  TypeIdentity identity_;
  std::map<DeclarationId, DeclarationId> copies_;
  std::unordered_map<TypeId, TypeId> copied_types_;
};

}  // namespace

Module* module_type_of(const Scope& scope, const Module& module, TypeIdentity identity) {
  return ModuleCopier(scope, identity).run(module);
}

}  // namespace mincc::typing
