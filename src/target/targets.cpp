#include "target/targets.hpp"

namespace mincc::target {

std::unique_ptr<machine::Target> make_target(std::string_view name) {
  if (name == "x86_64") return make_x86_64();
  if (name == "riscv64") return make_riscv64();
  if (name == "aarch64") return make_aarch64();
  return nullptr;
}

}  // namespace mincc::target
