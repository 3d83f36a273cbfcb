// The data of the explorer's page, which the scripts in explorer/ turn into views.
#pragma once

#include <string>

#include "inspect/layout.hpp"
#include "inspect/recording.hpp"

namespace mincc::inspect {

/// JSON that holds no `<`, so that no text of the user's can end the element that it is put in.
std::string page_data(const Recording& recording, const Sources& sources, const Graphviz& graphviz);

}  // namespace mincc::inspect
