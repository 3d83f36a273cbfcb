// Dead stores: a store is dropped if its block overwrites the same place before anything can read it.
//
//     St a, [p];  St b, [p]     becomes     St b, [p]
//
// A handler may read anything, so a store stays if something between the two can raise.
#include <boost/range/adaptor/reversed.hpp>

#include "opt/memory.hpp"
#include "opt/passes.hpp"

namespace mincc::opt {
namespace {

/// Bounds the cost of each step.
constexpr std::size_t most_places = 16;

bool remove_from(Block& block, const Function& function, const Context& context) {
  boost::container::small_vector<Place, most_places> overwritten;
  for (Instruction& instruction : boost::adaptors::reverse(block.body)) {
    if (is_store(instruction)) {
      const Place place = place_of(function, instruction);
      if (std::ranges::count(overwritten, place) != 0)
        blocks::erase(instruction);
      else if (overwritten.size() < most_places && place.access.alias != ir::immutable)
        overwritten.push_back(place);
    } else if (!overwritten.empty()) {
      const Behaviour behaviour = context.behaviour(function, instruction);
      const auto is_seen = [&](const Place& place) {
        return behaviour.raises || behaviour.reads.contains(place.access.alias);
      };
      overwritten.erase(std::remove_if(overwritten.begin(), overwritten.end(), is_seen), overwritten.end());
    }
  }
  return std::erase_if(block.body, blocks::is_erased) != 0;
}

}  // namespace

bool remove_dead_stores(Function& function, Context& context) {
  bool changed = false;
  for (Block& block : function.blocks) changed |= remove_from(block, function, context);
  return changed;
}

}  // namespace mincc::opt
