#include "inspect/listing_parts.hpp"

#include <algorithm>

namespace mincc::inspect {

std::vector<ListingPart> parts_of(const Listing& listing) {
  std::vector<ListingPart> parts;
  const auto first_mark_from = [&](std::size_t offset) {
    return std::ranges::lower_bound(listing.marks, offset, {}, &Listing::Mark::offset);
  };
  std::string_view title;
  std::size_t begin = 0;
  const auto end_part_at = [&](std::size_t end) {
    const std::string_view text = std::string_view(listing.text).substr(begin, end - begin);
    if (text.find_first_not_of('\n') != std::string_view::npos)
      parts.push_back({title, text, begin, {first_mark_from(begin), first_mark_from(end)}});
    begin = end;
  };
  for (const Listing::Section& section : listing.sections) {
    end_part_at(section.offset);
    title = section.title;
  }
  end_part_at(listing.text.size());
  return parts;
}

}  // namespace mincc::inspect
