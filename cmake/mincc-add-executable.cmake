# mincc_add_executable(NAME SOURCE... [OPTIONS OPTION...])
#
# Adds a target NAME that compiles the sources (.ml, .mli, .c, ...) into the executable NAME, in the current binary
# directory. The target's property MINCC_EXECUTABLE holds that file's path.
function(mincc_add_executable name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" OPTIONS)
  set(sources)
  foreach(source IN LISTS given_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH source)
    list(APPEND sources "${source}")
  endforeach()
  if(NOT sources)
    message(FATAL_ERROR "mincc_add_executable(${name}) needs at least one source")
  endif()

  # Ninja cannot tell a file from a target of the same name, so the rule is for a stamp beside it.
  set(executable "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.stamp")
  add_custom_command(OUTPUT "${stamp}" DEPENDS ${sources} mincc::mincc VERBATIM
      COMMENT "Compiling ${name} with mincc"
      COMMAND mincc::mincc ${given_OPTIONS} ${sources} -o "${executable}"
      COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}")
  add_custom_target(${name} ALL DEPENDS "${stamp}")
  set_target_properties(${name} PROPERTIES MINCC_EXECUTABLE "${executable}" ADDITIONAL_CLEAN_FILES "${executable}")
endfunction()
