# Collects the sources that all targets share.
add_library(trefoil_scheme_core INTERFACE)
foreach(folder memory control numbers text ports data eval foreign)
  add_subdirectory(${folder})
endforeach()

# The runtime compiles src/datum again, with its own options.
get_target_property(datum_sources trefoil_datum SOURCES)
list(TRANSFORM datum_sources PREPEND ${PROJECT_SOURCE_DIR}/src/datum/)
target_sources(trefoil_scheme_core INTERFACE ${datum_sources})

include(core.cmake)
include(libraries.cmake)

# add_scheme_runtime(TRIPLE FOLDER) puts trefoil-scheme.interface and libtrefoil-scheme.a for a target into that folder
# of the build and of an installation. Sets `objects` to the archive's members.
function(add_scheme_runtime triple folder)
  set(interface ${PROJECT_BINARY_DIR}/${folder}/trefoil-scheme.interface)
  set(archive ${PROJECT_BINARY_DIR}/${folder}/libtrefoil-scheme.a)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${triple})
  add_scheme_core(${triple})
  add_scheme_libraries(${triple} ${interface})
  set(objects ${triple}/core.o ${library_objects})
  add_custom_command(OUTPUT ${archive}
    COMMAND ${CMAKE_COMMAND} -E rm -f ${archive}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-ar rcs ${archive} ${objects}
    DEPENDS ${objects}
    VERBATIM)
  add_custom_target(trefoil_scheme_runtime_${triple} ALL DEPENDS ${archive})
  install(FILES ${interface} ${archive} DESTINATION ${folder})
  set(objects ${objects} PARENT_SCOPE)
endfunction()

set(host_triple x86_64-linux-gnu)
add_scheme_runtime(${host_triple} lib)

# Only the JIT needs the shared library. With -Bsymbolic, loading it looks up no symbols of its own.
set(shared ${PROJECT_BINARY_DIR}/lib/libtrefoil-scheme.so)
add_custom_command(OUTPUT ${shared}
  COMMAND ${CMAKE_C_COMPILER} -shared -o ${shared} ${objects} -lgmp -lm
          -Wl,-soname,libtrefoil-scheme.so,-Bsymbolic,--gc-sections,--no-undefined
  DEPENDS ${objects}
  VERBATIM)
add_custom_target(trefoil_scheme_runtime ALL DEPENDS ${shared})
add_dependencies(trefoil_scheme_runtime trefoil_scheme_runtime_${host_triple})
install(FILES ${shared} DESTINATION lib)

# AArch64 gets a runtime if clang is the compiler and the target's libraries are there. They are looked for
# with patterns, so that installing them later configures the build anew.
option(TREFOIL_CROSS_SCHEME "Build the Scheme runtime for AArch64, if its libraries are installed" ON)
foreach(pattern /usr/lib/aarch64-linux-gnu/libgmp.a /usr/lib/aarch64-linux-gnu/libutf8proc.a
        /usr/lib/gcc-cross/aarch64-linux-gnu/*/libstdc++.a /usr/bin/aarch64-linux-gnu-ld)
  file(GLOB found CONFIGURE_DEPENDS ${pattern})
  if(NOT found)
    set(TREFOIL_CROSS_SCHEME OFF)
  endif()
endforeach()
if(TREFOIL_CROSS_SCHEME AND CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_ASM_COMPILER_ID STREQUAL Clang)
  add_scheme_runtime(aarch64-linux-gnu lib/aarch64-linux-gnu)
endif()
