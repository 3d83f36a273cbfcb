# What find_package(mincc) reads. It gives the target mincc::mincc and the function mincc_add_executable.
include("${CMAKE_CURRENT_LIST_DIR}/mincc-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/mincc-add-executable.cmake")
