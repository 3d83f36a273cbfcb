#include "driver/toolchain.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <algorithm>

#include "driver/failure.hpp"

namespace mincc::driver {
namespace {

void require_success(const Command& command) {
  const Outcome outcome = execute(command);
  if (outcome.status != 0) fail(command.words.front() + " " + outcome.describe());
}

Words joined(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// A path as an argument: tools would take "-x.c" for an option, and "@x.c" for a file of options.
std::string argument(const Path& path) { return Path(".") / path; }

}  // namespace

std::string native_target() {
  utsname system{};
  uname(&system);
  return system.machine;
}

std::string Toolchain::debian_name(Package package) const {
  if (target_ == native_target()) return package == Package::Gcc ? "gcc libc6-dev" : "binutils";
  const std::string triple = (target_ == "x86_64" ? "x86-64" : target_) + "-linux-gnu";
  if (package == Package::Binutils) return "binutils-" + triple;
  const std::string architecture = target_ == "x86_64" ? "amd64" : target_ == "aarch64" ? "arm64" : target_;
  return fmt::format("gcc-{} libc6-dev-{}-cross", triple, architecture);
}

Command Toolchain::tool(const std::string& name, Package package, const Words& arguments) const {
  const std::string program = target_ == native_target() ? name : target_ + "-linux-gnu-" + name;
  return {.words = joined({program}, arguments), .package = debian_name(package)};
}

Path Toolchain::runtime_file(const std::string& name) const {
  const Path directory = own_executable().parent_path();
  for (const Path& prefix : {directory, directory.parent_path()})  // as built, as installed
    if (Path file = prefix / "lib" / "mincc" / target_ / name; exists(file)) return file;
  fail(fmt::format("this mincc was built without the runtime for {}, so it can only write assembly", target_),
       {fmt::format("to link, install the C compiler for it (on Debian: sudo apt install {}) and build mincc "
                    "again",
                    debian_name(Package::Gcc))});
}

Path Toolchain::make_object(const Path& input, Path object, bool debug) const {
  if (input.extension() == ".o") return input;
  const Words files = {argument(input), "-o", object};
  // On RISC-V, leaving calls for the linker to shorten takes time that is quadratic in their number.
  const Words machine = target_ == "riscv64" ? Words{"-march=rv64gc", "-mno-relax"} : Words{};
  if (input.extension() == ".s")
    require_success(tool("as", Package::Binutils, joined(machine, files)));
  else
    require_success(
        tool("gcc", Package::Gcc, joined({"-c", "-O2", "-ffp-contract=off", debug ? "-g" : "-g0"}, files)));
  return object;
}

void Toolchain::link(const std::vector<Path>& inputs, const Path& executable,
                     const TemporaryDirectory& scratch, bool debug) const {
  Words prelinked = {"-T", runtime_file("link.ld"), runtime_file("runtime.o")};
  if (target_ == "riscv64") prelinked.emplace_back("--no-relax");
  Words files = {"-static", "-o", argument(executable)};
  for (std::size_t index = 0; index < inputs.size(); ++index)
    files.push_back(argument(make_object(inputs[index], scratch / fmt::format("{}.o", index), debug)));

  // The prelinked runtime holds just the parts of libc that the standard library needs, and links in a
  // fraction of the time. A program that calls other C functions needs the C compiler to find them, and a
  // debugger needs the C library's symbols and call-frame information.
  if (inputs.size() == 1 && !debug) {
    Command quick = tool("ld", Package::Binutils, joined(prelinked, files));
    quick.errors = "/dev/null";
    if (execute(quick).status == 0) return;
  }
  require_success(tool("gcc", Package::Gcc, joined(files, {runtime_file("libmincc.a"), "-lm"})));
}

Command Toolchain::launcher(const Path& executable) const {
  if (target_ == native_target()) return {.words = {executable}};
  return {.words = {"qemu-" + target_, executable}, .package = "qemu-user"};
}

}  // namespace mincc::driver
