# `cmake --install` and `cpack`. The compiler finds lib/mincc from its own place, so the tree can be moved.

install(TARGETS mincc EXPORT mincc-targets DESTINATION bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/mincc DESTINATION lib)
install(FILES Makefile.inc DESTINATION share/mincc)
install(DIRECTORY examples DESTINATION share/mincc USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs/ DESTINATION share/doc/mincc PATTERN mincc.1 EXCLUDE)
install(FILES docs/mincc.1 DESTINATION share/man/man1)
install(FILES scripts/completion.bash DESTINATION share/bash-completion/completions RENAME mincc)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(mincc-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(EXPORT mincc-targets NAMESPACE mincc:: DESTINATION lib/cmake/mincc)
install(FILES cmake/mincc-config.cmake cmake/mincc-add-executable.cmake
              ${PROJECT_BINARY_DIR}/mincc-config-version.cmake
        DESTINATION lib/cmake/mincc)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The mincc project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It writes RISC-V, AArch64 and x86-64 code, and can show every stage of its work.")
# Enough to run a program on every target. Linking C code takes a C compiler too.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "binutils, binutils-riscv64-linux-gnu, binutils-aarch64-linux-gnu, binutils-x86-64-linux-gnu, qemu-user")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc, libc6-dev, graphviz, make")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gcc-riscv64-linux-gnu, gcc-aarch64-linux-gnu, gdb, ocaml-interp")
if(NOT links_statically)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
include(CPack)
