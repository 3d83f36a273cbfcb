// The tools that turn a target's assembly into a running program: assembler, linker, C compiler and qemu.
#pragma once

#include <string>
#include <vector>

#include "driver/process.hpp"

namespace mincc::driver {

/// The name of the target that this machine runs directly.
std::string native_target();

class Toolchain {
 public:
  explicit Toolchain(std::string target) : target_(std::move(target)) {}

  /// Links `.s`, `.c` and `.o` files with the runtime. Intermediate files go in `scratch`.
  void link(const std::vector<Path>& inputs, const Path& executable, const TemporaryDirectory& scratch,
            bool debug) const;
  /// The command that runs `executable`, under qemu if the target is foreign.
  Command launcher(const Path& executable) const;

 private:
  enum class Package { Binutils, Gcc };
  Command tool(const std::string& name, Package package, const Words& arguments) const;
  std::string debian_name(Package package) const;
  Path runtime_file(const std::string& name) const;
  Path make_object(const Path& input, Path object, bool debug) const;

  std::string target_;
};

}  // namespace mincc::driver
