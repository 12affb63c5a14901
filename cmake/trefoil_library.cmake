# The settings that all of Trefoil's C++ is built with.
add_library(trefoil_settings INTERFACE)
target_include_directories(trefoil_settings INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(trefoil_settings SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(trefoil_settings INTERFACE
  -Wall -Wextra -Werror
  # Aggregates have default member values, and leaving those out is the point of having them.
  -Wno-missing-field-initializers
  -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections
  # The same objects make the executable and the shared library.
  -fPIC -fvisibility=hidden -fvisibility-inlines-hidden
  # GCC 12 sees overlapping and oversized copies inside std::string where there are none.
  "$<$<CXX_COMPILER_ID:GNU>:SHELL:-Wno-restrict -Wno-stringop-overflow -Wno-array-bounds>"
  # Without a timestamp in the precompiled header, ccache can reuse what was built with it.
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

if(TREFOIL_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(trefoil_settings INTERFACE ${sanitizers} -fno-omit-frame-pointer
    # This check reads the bytes before a function, and code in the JIT may begin a mapping.
    $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
  target_link_options(trefoil_settings INTERFACE ${sanitizers})
  if(TREFOIL_FUZZ)
    target_compile_options(trefoil_settings INTERFACE -fsanitize=fuzzer-no-link)
  endif()
else()
  # A position-independent executable of this size spends milliseconds relocating itself.
  target_link_options(trefoil_settings INTERFACE
    $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:-no-pie> -static-libstdc++ -static-libgcc)
endif()
target_link_options(trefoil_settings INTERFACE LINKER:--gc-sections,--as-needed
  # Some of Debian's LLVM archives carry DWARF 5, on which Debian's Valgrind gives up.
  $<$<CONFIG:Release>:LINKER:--strip-debug>)

# Holds the one precompiled header that libraries share.
file(CONFIGURE OUTPUT precompiled_ir.cpp CONTENT "")
add_library(trefoil_precompiled_ir OBJECT ${PROJECT_BINARY_DIR}/precompiled_ir.cpp)
target_link_libraries(trefoil_precompiled_ir PRIVATE trefoil_settings)
target_precompile_headers(trefoil_precompiled_ir PRIVATE
  <llvm/IR/DIBuilder.h> <llvm/IR/IRBuilder.h> <llvm/IR/MDBuilder.h> <llvm/IR/Module.h>)

# trefoil_library(NAME SOURCES file... [DEPENDS name...] [LLVM component...] [PRECOMPILED_IR])
#
# Makes the static library trefoil_NAME. DEPENDS names other such libraries, with or without the prefix, and
# LLVM names components as llvm-config does. With PRECOMPILED_IR the sources start from the precompiled
# llvm/IR headers; a folder in which only some files want them declares two libraries.
function(trefoil_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg PRECOMPILED_IR "" "SOURCES;DEPENDS;LLVM")
  list(TRANSFORM arg_DEPENDS REPLACE "^(trefoil_)?(.+)$" "trefoil_\\2")
  llvm_map_components_to_libnames(llvm_libraries ${arg_LLVM})

  add_library(trefoil_${name} STATIC ${arg_SOURCES})
  target_link_libraries(trefoil_${name} PUBLIC trefoil_settings ${arg_DEPENDS} ${llvm_libraries})
  # The header also holds most of what the others include, and other builds check that they do without it.
  if(arg_PRECOMPILED_IR OR TREFOIL_FUZZ)
    target_precompile_headers(trefoil_${name} REUSE_FROM trefoil_precompiled_ir)
  endif()
endfunction()
