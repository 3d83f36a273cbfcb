# Everything that `ctest` runs. Its labels are unit, golden and tools.

# Unit tests: tests/STAGE/*.cpp become the program STAGE_tests, which links that stage and the ones before it.
# They are left out of the default build, and ctest builds them first.
find_package(Catch2 2 QUIET)
add_custom_target(unit_tests)
if(Catch2_FOUND)
  add_library(test_main STATIC EXCLUDE_FROM_ALL main.cpp)
  target_link_libraries(test_main PUBLIC Catch2::Catch2)
  target_compile_options(test_main PRIVATE -O0)
  add_test(NAME build-unit-tests COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target unit_tests)
else()
  add_test(NAME build-unit-tests COMMAND sh -c "echo 'Install Catch2 (Debian: catch2) and run cmake again'; false")
endif()
set_tests_properties(build-unit-tests PROPERTIES FIXTURES_SETUP unit_tests RUN_SERIAL ON LABELS unit)

foreach(stage IN LISTS MINCC_STAGES)
  file(GLOB sources CONFIGURE_DEPENDS ${stage}/*.cpp)
  if(sources AND Catch2_FOUND)
    add_executable(${stage}_tests EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(${stage}_tests PRIVATE mincc_${stage} test_main)
    target_include_directories(${stage}_tests PRIVATE .)
    target_compile_options(${stage}_tests PRIVATE -O0)
    target_compile_definitions(${stage}_tests PRIVATE CATCH_CONFIG_FAST_COMPILE)
    compile_by_folder(${stage}_tests)
    add_dependencies(unit_tests ${stage}_tests)
    add_test(NAME ${stage} COMMAND ${stage}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${stage} PROPERTIES FIXTURES_REQUIRED unit_tests LABELS unit)
  endif()
endforeach()

# Golden tests: every case and example, on each target that this build can link for.
function(add_golden_test name)
  add_test(NAME golden-${name} COMMAND mincc test --timeout 120 ${ARGN} tests/cases examples
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(golden-${name} PROPERTIES LABELS golden ENVIRONMENT MINCC=$<TARGET_FILE:mincc>)
endfunction()

foreach(target x86_64 riscv64 aarch64)
  if(MINCC_GCC_${target})
    add_golden_test(${target}-O0 --target ${target} -O0)
    add_golden_test(${target}-O2 --target ${target})
    add_golden_test(${target}-few-registers --target ${target} --verify --regs 6)
    add_golden_test(${target}-collector-stress --target ${target})
    set_property(TEST golden-${target}-collector-stress APPEND PROPERTY ENVIRONMENT MINCC_GC_STRESS=1)
  endif()
endforeach()
add_golden_test(O1 -O1 --verify)
add_golden_test(round-trip --compiler tests/round-trip)

# Tests that use mincc as a person would: tests/tools/test_NAME.py.
file(GLOB scripts CONFIGURE_DEPENDS tools/test_*.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" name ${script})
  add_test(NAME tools-${name} COMMAND python3 -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tools)
  set_tests_properties(tools-${name} PROPERTIES LABELS tools ENVIRONMENT MINCC=$<TARGET_FILE:mincc>)
endforeach()
