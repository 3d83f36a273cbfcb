#include "typing/missing_names.hpp"

#include <algorithm>
#include <string>

namespace mincc::typing {
namespace {

struct Missing {
  std::string_view module;
  std::string_view names;  ///< with a space before and after each
};

constexpr Missing missing[] = {
    {"Stdlib",
     " Arg ArrayLabels Atomic Bigarray BytesLabels Callback Complex Condition Digest Domain Dynarray Effect"
     " Ephemeron Filename Format Lexing ListLabels Marshal MoreLabels Mutex Nativeint Obj Oo Parsing "
     "Semaphore"
     " StdLabels Str StringLabels Thread Type Uchar Unit Unix Weak input_value output_value nativeint "},
};

}  // namespace

bool ocaml_has(std::string_view module, std::string_view name) {
  const std::string word = " " + std::string(name) + " ";
  return std::ranges::any_of(missing, [&](const Missing& row) {
    return row.module == module && row.names.find(word) != std::string_view::npos;
  });
}

}  // namespace mincc::typing
