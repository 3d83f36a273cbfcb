cmake_minimum_required(VERSION 3.25)
project(mincc VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "An optimising whole-program compiler for MinCaml and the core of OCaml")

include(cmake/settings.cmake)

# Each stage is a library that may use only the stages before it.
set(MINCC_STAGES
    support syntax typing mono ir knormal closure virtual_asm blocks opt machine target inspect driver)

set(earlier_stage mincc_options)
foreach(stage IN LISTS MINCC_STAGES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${stage}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(mincc_${stage} STATIC ${sources})
  target_link_libraries(mincc_${stage} PUBLIC ${earlier_stage})
  compile_by_folder(mincc_${stage})
  if(NOT stage STREQUAL "support")
    target_precompile_headers(mincc_${stage} REUSE_FROM mincc_support)
  endif()
  set(earlier_stage mincc_${stage})
endforeach()
target_precompile_headers(mincc_support PRIVATE
    <algorithm> <array> <deque> <functional> <map> <memory> <numeric> <optional> <ranges> <set> <span> <string>
    <unordered_map> <unordered_set> <vector> <boost/container/small_vector.hpp> <boost/functional/hash.hpp>
    <boost/variant.hpp> <fmt/format.h>)

# Makes `function` of src/driver/embedded.hpp return the files that match `pattern`.
function(embed function pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  add_custom_command(OUTPUT ${function}.cpp DEPENDS ${files} cmake/embed.cmake VERBATIM
      COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DOUTPUT=${function}.cpp "-DFILES=${files}"
              -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  target_sources(mincc_driver PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
endfunction()
embed(library_files runtime/stdlib/*.ml)
embed(explorer_files src/inspect/explorer/*)
set_source_files_properties(src/driver/command_line.cpp PROPERTIES COMPILE_DEFINITIONS MINCC_VERSION="${PROJECT_VERSION}")

add_subdirectory(runtime)

add_executable(mincc src/driver/main.cpp)
add_executable(mincc::mincc ALIAS mincc)
add_dependencies(mincc mincc_runtime)
target_link_libraries(mincc PRIVATE mincc_driver)
set_target_properties(mincc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})  # beside lib/mincc
if(links_statically)
  target_link_options(mincc PRIVATE -static)
endif()

include(cmake/mincc-add-executable.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
  enable_testing()
  add_subdirectory(tests)
endif()
