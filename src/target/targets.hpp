// The processors that mincc writes code for.
#pragma once

#include <memory>
#include <string_view>

#include "machine/target.hpp"

namespace mincc::target {

std::unique_ptr<machine::Target> make_x86_64();
std::unique_ptr<machine::Target> make_riscv64();
std::unique_ptr<machine::Target> make_aarch64();

/// Null if no target has this name.
std::unique_ptr<machine::Target> make_target(std::string_view name);

}  // namespace mincc::target
