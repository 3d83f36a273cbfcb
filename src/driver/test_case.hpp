// One golden test: a program NAME.ml or NAME.ir, and beside it
//     NAME.out     its standard output         NAME.in      its standard input
//     NAME.status  its exit status, if not 0   NAME.flags   more options and files for the compiler
//     NAME.line    or else the line on which the compiler must report an error
//     NAME.err     what the compiler and the program write to standard error, if that is to be checked
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/files.hpp"
#include "driver/options.hpp"

namespace mincc::driver {

/// The cases in and under `places`, in order of name.
std::vector<Path> find_cases(const Words& places);

/// Compiles and runs a case. Returns what went wrong, if anything.
std::optional<std::string> try_case(const Path& source, const Options& options);

}  // namespace mincc::driver
