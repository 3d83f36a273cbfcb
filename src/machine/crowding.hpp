#pragma once

#include "blocks/function.hpp"

namespace mincc::machine {

/// If very many values are live together for long, keeps them in arrays instead. Needs lowered integers.
void relieve_crowding(blocks::Function& function);

}  // namespace mincc::machine
