// Everything that there was to see during one compilation.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "machine/view.hpp"
#include "support/listing.hpp"
#include "support/remark.hpp"
#include "typing/print.hpp"

namespace mincc::inspect {

struct Recording {
  struct Step {
    std::string stage;
    std::string pass;                        ///< empty in a stage without passes
    std::shared_ptr<const Listing> listing;  ///< shared with the step before, if that is the same
  };

  std::string target;
  std::vector<Step> steps;
  std::vector<typing::TypedSpan> types;
  std::vector<machine::FunctionView> functions;
  Remarks remarks;

  void add(std::string_view stage, std::string_view pass, Listing listing) {
    const bool is_same = !steps.empty() && steps.back().listing->text == listing.text;
    steps.push_back({std::string(stage), std::string(pass),
                     is_same ? steps.back().listing : std::make_shared<const Listing>(std::move(listing))});
  }
  /// Every pass over a huge program would be more than a browser can hold, so it gets just the stages.
  bool wants_passes() const {
    constexpr std::size_t most_bytes = 3 << 20;
    return steps.empty() || steps.back().listing->text.size() <= most_bytes;
  }
  bool has_stage(std::string_view stage) const { return !steps.empty() && steps.back().stage == stage; }
};

}  // namespace mincc::inspect
