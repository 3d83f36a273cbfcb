#include "machine/emit/sites.hpp"

#include <fmt/format.h>

namespace mincc::machine {

void SiteTable::add(Writer& writer, const Site& site) {
  Words layout{static_cast<std::uint32_t>(site.frame_bytes),
               static_cast<std::uint32_t>(site.pointer_registers.bits),
               static_cast<std::uint32_t>(site.pointer_offsets.size())};
  const auto offsets = layout.insert(layout.end(), site.pointer_offsets.begin(), site.pointer_offsets.end());
  std::sort(offsets, layout.end());
  const auto [shared, is_new] = layout_indexes_.try_emplace(std::move(layout), layout_words_);
  if (is_new) {
    layouts_.push_back(&shared->first);
    layout_words_ += shared->first.size();
  }

  const std::string return_address = writer.new_label();
  writer.label(return_address);
  entries_.push_back(fmt::format("{}-.Lcode, {}, {}, {}", return_address, shared->second,
                                 site.handler.empty() ? "0" : site.handler + "-.Lcode", site.detail));
}

std::uint32_t SiteTable::add_location(Location location) {
  if (!location) return 0;
  const auto [entry, is_new] = location_offsets_.try_emplace(location.begin, locations_.size());
  if (is_new) {
    const Position position = sources_.position(location);
    locations_ += fmt::format("{}:{}:{}", position.file->path, position.line, position.column + 1) + '\0';
  }
  return entry->second;
}

void SiteTable::write(Writer& writer) const {
  writer.code(".section .rodata; .p2align 2");
  writer.comment("for each call: its return address, its frame's layout, its handler, a detail");
  writer.label(".Lsites");
  for (const std::string& entry : entries_) writer.directive(".4byte {}", entry);
  writer.comment("frame bytes, registers with pointers, the number of slots with pointers, their offsets");
  writer.label(".Llayouts");
  for (const Words* layout : layouts_)
    writer.directive(".4byte {}", fmt::format("{}", fmt::join(*layout, ", ")));
  writer.label(".Llocations");
  for (std::size_t start = 0; start < locations_.size(); start = locations_.find('\0', start) + 1)
    writer.directive(".asciz {}", quoted(locations_.c_str() + start));
}

}  // namespace mincc::machine
