// What the two libFuzzer targets share: any input is either read or refused with a located message.
#pragma once

#include <cstdint>
#include <string>

#include "support/render.hpp"

namespace mincc {

template <class Reader>
int try_input(const std::string& path, const std::uint8_t* data, std::size_t size, Reader read) {
  Sources sources;
  try {
    read(sources.add(path, std::string(data, data + size)));
  } catch (const CompileError& error) {
    ensure(static_cast<bool>(error.diagnostic.location), "an error has a location");
    render(error.diagnostic, sources);
  }
  return 0;
}

}  // namespace mincc
