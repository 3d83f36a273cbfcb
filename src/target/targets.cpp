#include "target/targets.hpp"

namespace mincc::target {

std::unique_ptr<machine::Target> make_target(std::string_view name) {
  if (name == "x86_64") return make_x86_64();
  return nullptr;
}

}  // namespace mincc::target
