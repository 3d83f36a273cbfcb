find_package(Catch2 2 REQUIRED)

add_library(test_main STATIC EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(test_main PUBLIC Catch2::Catch2)

# tests/STAGE/*.cpp become the program STAGE_tests, which links that stage and the ones before it.
foreach(stage IN LISTS MINCC_STAGES)
  file(GLOB sources CONFIGURE_DEPENDS ${stage}/*.cpp)
  if(sources)
    add_executable(${stage}_tests EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(${stage}_tests PRIVATE mincc_${stage} test_main)
    target_include_directories(${stage}_tests PRIVATE .)
    target_compile_options(${stage}_tests PRIVATE -O0)
    target_compile_definitions(${stage}_tests PRIVATE CATCH_CONFIG_FAST_COMPILE)
    add_test(NAME ${stage} COMMAND ${stage}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endforeach()
target_compile_options(test_main PRIVATE -O0)
