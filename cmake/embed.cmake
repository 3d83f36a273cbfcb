# Script that writes OUTPUT, a C++ file whose FUNCTION returns the names and texts of FILES.
set(entries "")
foreach(path IN LISTS FILES)
  get_filename_component(name "${path}" NAME)
  file(READ "${path}" text)
  string(APPEND entries "    {\"${name}\"sv, R\"embedded(${text})embedded\"sv},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"driver/embedded.hpp\"
using namespace std::literals;
std::span<const mincc::driver::EmbeddedFile> mincc::driver::${FUNCTION}() {
  static constexpr EmbeddedFile files[] = {
${entries}  };
  return files;
}
")
