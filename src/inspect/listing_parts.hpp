// A listing cut into its sections.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "support/listing.hpp"

namespace mincc::inspect {

struct ListingPart {
  std::string_view title;  ///< empty for what comes before the first section
  std::string_view text;
  std::size_t offset;  ///< of `text` in the listing, which is what the marks count from
  std::span<const Listing::Mark> marks;
};

/// The parts that have any text, in order. They point into `listing`.
std::vector<ListingPart> parts_of(const Listing& listing);

}  // namespace mincc::inspect
