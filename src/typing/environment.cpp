#include "typing/environment.hpp"

namespace mincc::typing {
namespace {

// Each step down the tree uses up this many bits of the key, starting with the lowest.
constexpr int bits_per_step = 2;
constexpr std::uint32_t step_mask = (1 << bits_per_step) - 1;

std::uint32_t key_of(Space space, Name name) {
  constexpr int space_position = 29;
  return static_cast<std::uint32_t>(space) << space_position | name.index();
}

}  // namespace

void Names::add(Storage& storage, Entry* entry) {
  const std::uint32_t key = key_of(entry->space(), entry->name);
  const Node** slot = &root_;
  for (std::uint32_t path = key; *slot && (*slot)->key != key; path >>= bits_per_step) {
    Node& copy = storage.emplace_back(**slot);
    *slot = &copy;
    slot = &copy.children[path & step_mask];
  }
  const Node* shadowed = *slot;
  Node& node = storage.emplace_back(Node{key, entry, shadowed, {}});
  if (shadowed) node.children = shadowed->children;
  *slot = &node;
}

const Names::Node* Names::find(Space space, Name name) const {
  const std::uint32_t key = key_of(space, name);
  const Node* node = root_;
  for (std::uint32_t path = key; node && node->key != key; path >>= bits_per_step)
    node = node->children[path & step_mask];
  return node;
}

Entries Names::all(Space space) const {
  Entries entries;
  std::vector<const Node*> pending{root_};
  while (!pending.empty()) {
    const Node* node = pending.back();
    pending.pop_back();
    if (!node) continue;
    if (node->entry->space() == space) entries.push_back(node->entry);
    pending.insert(pending.end(), node->children.begin(), node->children.end());
  }
  return entries;
}

}  // namespace mincc::typing
