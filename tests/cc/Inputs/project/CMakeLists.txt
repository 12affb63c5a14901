cmake_minimum_required(VERSION 3.25)
project(shape C)
include(CheckCCompilerFlag)
include(CheckIPOSupported)
include(CheckSymbolExists)
find_package(Threads REQUIRED)
find_library(MATH m REQUIRED)
check_c_compiler_flag(-Wshadow HAS_WARNING)
check_c_compiler_flag(-Wno-such-thing HAS_NO_WARNING)
check_c_compiler_flag(-fno-such-thing HAS_NO_OPTION)
check_symbol_exists(no_such_function stdlib.h HAS_NO_FUNCTION)
check_ipo_supported(RESULT HAS_IPO)
file(WRITE ${PROJECT_BINARY_DIR}/features
  "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION} ${CMAKE_C_COMPILE_FEATURES} ${CMAKE_SIZEOF_VOID_P}\n"
  "${CMAKE_LIBRARY_ARCHITECTURE} ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES} ${MATH}\n"
  "[${HAS_WARNING}] [${HAS_NO_WARNING}] [${HAS_NO_OPTION}] [${HAS_NO_FUNCTION}] [${HAS_IPO}]\n")

add_library(shape SHARED shape.c)
add_executable(main main.c)
target_link_libraries(main shape Threads::Threads)
target_precompile_headers(main PRIVATE <stdio.h>)
set_target_properties(main PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
