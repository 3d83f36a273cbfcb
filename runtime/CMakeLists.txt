# The runtime, for each target that has a C compiler here. CMake knows only the host's, so these are plain commands.
# lib/mincc/TARGET gets libmincc.a, and the prelinked runtime.o with its link.ld (docs/runtime.md).

file(GLOB runtime_sources CONFIGURE_DEPENDS *.c collector/*.c)
file(GLOB_RECURSE runtime_headers CONFIGURE_DEPENDS *.h *.inc)
set(runtime_flags -std=gnu11 -O2 -Wall -Wextra -ffp-contract=off -fno-strict-aliasing -fno-pie -fno-stack-protector
    -I${CMAKE_CURRENT_SOURCE_DIR})
# Start-up and exit must work on any x86-64, to say that the processor will not do.
set(runtime_collector_flags_x86_64 -march=x86-64-v3 -mtune=generic)

function(compile_for_runtime source object)
  add_custom_command(OUTPUT ${object} DEPENDS ${source} ${runtime_headers} VERBATIM
      COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${compiler} ${runtime_flags} ${ARGN} -c ${source} -o ${object})
endfunction()

function(add_runtime target prefix compiler)
  set(scratch ${CMAKE_CURRENT_BINARY_DIR}/${target})
  set(output ${PROJECT_BINARY_DIR}/lib/mincc/${target})
  set(image ${CMAKE_CURRENT_SOURCE_DIR}/image)
  file(MAKE_DIRECTORY ${scratch} ${output})

  set(objects)
  foreach(source IN LISTS runtime_sources ITEMS ${CMAKE_CURRENT_SOURCE_DIR}/glue/${target}.S)
    cmake_path(GET source STEM name)
    list(APPEND objects ${scratch}/${name}.o)
    if(source MATCHES "/collector/[^/]*$")
      compile_for_runtime(${source} ${scratch}/${name}.o ${runtime_collector_flags_${target}})
    else()
      compile_for_runtime(${source} ${scratch}/${name}.o)
    endif()
  endforeach()
  compile_for_runtime(${image}/exports.c ${scratch}/exports.o -fno-builtin -fno-plt)

  add_custom_command(OUTPUT ${output}/libmincc.a DEPENDS ${objects} VERBATIM
      COMMAND ${CMAKE_COMMAND} -E rm -f ${output}/libmincc.a
      COMMAND ${prefix}ar rcs ${output}/libmincc.a ${objects})
  add_custom_command(OUTPUT ${output}/runtime.o VERBATIM
      DEPENDS ${output}/libmincc.a ${scratch}/exports.o ${image}/pack.sh
      COMMAND ${compiler} -static -no-pie ${objects} ${scratch}/exports.o -lm -o ${scratch}/linked
              -Wl,--defsym=mincc_program=0x3f0400,-Ttext-segment=0x400000,-z,noseparate-code,-z,norelro
      COMMAND sh ${image}/pack.sh "${prefix}" ${scratch}/linked ${output}/libmincc.a ${output}/runtime.o)
  configure_file(image/link.ld ${output}/link.ld COPYONLY)
  add_custom_target(mincc_runtime_${target} DEPENDS ${output}/runtime.o)
  add_dependencies(mincc_runtime mincc_runtime_${target})
endfunction()

add_custom_target(mincc_runtime ALL)
foreach(target x86_64 riscv64 aarch64)
  if(target STREQUAL CMAKE_HOST_SYSTEM_PROCESSOR)
    set(prefix "")
  else()
    set(prefix ${target}-linux-gnu-)
  endif()
  find_program(MINCC_GCC_${target} ${prefix}gcc)
  if(MINCC_GCC_${target})
    add_runtime(${target} "${prefix}" ${MINCC_GCC_${target}})
  else()
    message(STATUS "No ${prefix}gcc: mincc will write assembly for ${target}, but not link it")
  endif()
endforeach()
