cmake_minimum_required(VERSION 3.25)
project(mincc VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Boost 1.74 REQUIRED)
find_package(fmt 9 REQUIRED)

if(fmt_VERSION_MAJOR EQUAL 9)
  add_library(mincc_fmt STATIC cmake/static_fmt.cpp)
  target_include_directories(mincc_fmt SYSTEM PUBLIC $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_definitions(mincc_fmt PUBLIC FMT_SHARED)
else()
  add_library(mincc_fmt ALIAS fmt::fmt)
endif()

# Each stage is a library that may use only the stages before it.
set(MINCC_STAGES
    support syntax typing mono ir knormal closure virtual_asm blocks opt machine target inspect driver)

add_library(mincc_options INTERFACE)
target_include_directories(mincc_options INTERFACE src)
target_compile_options(mincc_options INTERFACE -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
# GCC sees overflows that cannot happen in the moves of a boost small_vector.
target_compile_options(mincc_options INTERFACE "$<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds;-Wno-stringop-overread>")
target_link_libraries(mincc_options INTERFACE Boost::headers mincc_fmt)

set(earlier_stage mincc_options)
foreach(stage IN LISTS MINCC_STAGES)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${stage}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(sources)
    add_library(mincc_${stage} STATIC ${sources})
    target_link_libraries(mincc_${stage} PUBLIC ${earlier_stage})
    set(earlier_stage mincc_${stage})
    if(NOT stage STREQUAL support)
      target_precompile_headers(mincc_${stage} REUSE_FROM mincc_support)
    endif()
  endif()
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
target_link_libraries(mincc PRIVATE mincc_driver)
add_dependencies(mincc mincc_runtime)
if(fmt_VERSION_MAJOR EQUAL 9)
  target_link_options(mincc PRIVATE -static)
endif()
target_link_options(mincc PRIVATE -Wl,--unresolved-symbols=ignore-all) # until every stage has its body

enable_testing()
add_subdirectory(tests)
