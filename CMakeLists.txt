cmake_minimum_required(VERSION 3.25)
project(Trefoil VERSION 0.1.0 LANGUAGES C CXX ASM
  DESCRIPTION "Compiler of C, Scheme and Kaleidoscope, and a library to embed it")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug" FORCE)
endif()
option(TREFOIL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TREFOIL_FUZZ "Build the fuzzers of tests/fuzz; needs TREFOIL_SANITIZE and clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/llvm.cmake)
include(cmake/trefoil_library.cmake)

add_subdirectory(src)
add_subdirectory(runtime)
add_subdirectory(tests/fuzz)

include(cmake/install.cmake)
include(cmake/packages.cmake)

# Tells tests/lit.cfg.py which LLVM this build belongs to.
file(CONFIGURE OUTPUT llvm-tools-folder.txt CONTENT "${LLVM_TOOLS_BINARY_DIR}")
