// Checks the items of structures and signatures.
#pragma once

#include "typing/scope.hpp"

namespace mincc::typing {

/// Adds the item's code to the scope's steps, and returns the names that it defines or opens.
Entries check_item(const Scope& scope, const syntax::Item& item);

enum class ItemList { File, Structure, Signature };

/// Checks `items` in order, adding what each defines to `scope`. Returns the members of their module.
Entries check_items(Scope& scope, const std::vector<syntax::ItemId>& items, ItemList kind);

}  // namespace mincc::typing
