// What names mean: entries, the persistent table that holds them, and modules, which are lists of them.
#pragma once

#include <array>
#include <boost/variant/get.hpp>
#include <deque>

#include "typing/tree.hpp"

namespace mincc::typing {

struct Deferred;
struct Functor;
struct Module;
struct Signature;

/// One name may be used once in each of these. In the order of `Entry::meaning`.
enum class Space : std::uint8_t { Value, Type, Constructor, Field, Module, ModuleType };

struct Value {
  TypeId type;
  VariableId variable;  ///< none for an external, and in a signature that nothing has matched
  External external{};
  Deferred* deferred = nullptr;  ///< of a library value, until its first use
  /// Inside `let rec f : 'a. ...`, collects the uses of `f`.
  std::vector<ExprId>* recursive_uses = nullptr;
  // For error messages.
  Location deciding_use;  ///< where its type stopped being unknown
  bool is_weak = false;   ///< it would be polymorphic but for the value restriction
};
struct TypeName {
  DeclarationId declaration;
};
struct ConstructorName {
  DeclarationId declaration;
  std::uint32_t index = 0;
  /// For a constructor of `exn`: which exception it is, and its arguments as this name shows them.
  ExceptionId exception;
  std::span<const TypeId> arguments;
};
struct FieldName {
  DeclarationId declaration;
  std::uint32_t index = 0;
};
struct ModuleName {
  Module* module = nullptr;
  bool is_alias = false;  ///< `module M = N` in a signature
};
struct ModuleTypeName {
  const Signature* signature = nullptr;
};

struct Entry {
  Name name;
  Location location;
  boost::variant<Value, TypeName, ConstructorName, FieldName, ModuleName, ModuleTypeName> meaning;
  bool is_internal = false;  ///< only library modules see it
  bool is_broken = false;    ///< its definition had an error, so it has no meaning

  Space space() const { return static_cast<Space>(meaning.which()); }
  template <class Meaning>
  Meaning& as() {
    return boost::get<Meaning>(meaning);
  }
};
using Entries = std::vector<Entry*>;

/// A map from names to entries. Adding to a copy leaves the original alone and shares nearly all of it,
/// so a scope is one pointer, and a functor can keep the scope of its definition. A digital search tree.
class Names {
 public:
  struct Node {
    std::uint32_t key;
    Entry* entry;
    const Node* shadowed;  ///< what the name meant before
    std::array<const Node*, 4> children;
  };
  using Storage = std::deque<Node>;

  void add(Storage& storage, Entry* entry);
  /// The latest meaning, or null.
  const Node* find(Space space, Name name) const;
  /// The latest meaning of every name in `space`, in no particular order.
  Entries all(Space space) const;

 private:
  const Node* root_ = nullptr;
};

struct Module {
  Entries members;  ///< in order, with those that later ones shadow
  Names names;
  Functor* functor = nullptr;  ///< a functor has no members
  Level level = 0;
  /// Applying a functor to two modules of one identity gives equal types.
  const Module* identity = this;
};

}  // namespace mincc::typing
