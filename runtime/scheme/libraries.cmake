# Compiles the standard libraries with the Trefoil that has just been built. Sets `interface` to the file that
# describes them to the compiler, and `library_objects`.
#
# The library (a b) is libraries/a/b.sld, and the files that it includes are in the folder libraries/a/b.

set(TREFOIL_SCHEME_LEVEL 2 CACHE STRING "The -O level of the standard libraries of Scheme")

set(library_folder ${CMAKE_CURRENT_SOURCE_DIR}/libraries)
set(bootstrap -std=bootstrap -I ${library_folder})
set(interface ${PROJECT_BINARY_DIR}/lib/scheme.interface)
file(GLOB_RECURSE library_files CONFIGURE_DEPENDS ${library_folder}/*.sld ${library_folder}/*.scm)
set(library_sources ${library_files})
list(FILTER library_sources INCLUDE REGEX "\\.sld$")

foreach(source ${library_sources})
  file(RELATIVE_PATH stem ${library_folder} ${source})
  string(REGEX REPLACE "\\.sld$" "" stem ${stem})
  string(REPLACE "/" " " name ${stem})
  string(REPLACE "/" "." unit ${stem})
  string(APPEND imports "(import (only (${name})))\n")
  file(GLOB_RECURSE included ${library_folder}/${stem}/*.scm)
  add_custom_command(OUTPUT ${unit}.o
    COMMAND ${CMAKE_COMMAND} -E env TREFOIL_CACHE=0 $<TARGET_FILE:trefoil>
            build -c ${bootstrap} -fPIC -ffunction-sections -fdata-sections -O${TREFOIL_SCHEME_LEVEL}
            ${source} -o ${unit}.o
    DEPENDS trefoil ${interface} ${source} ${included}
    COMMENT "Compiling (${name})"
    VERBATIM)
  list(APPEND library_objects ${unit}.o)
endforeach()

# The interface keeps its date unless it changes, so that editing a library compiles only that one.
file(CONFIGURE OUTPUT all.scm CONTENT "${imports}")
add_custom_command(OUTPUT ${interface}
  COMMAND trefoil show interface ${bootstrap} all.scm -o new.interface
  COMMAND ${CMAKE_COMMAND} -E copy_if_different new.interface ${interface}
  DEPENDS trefoil ${CMAKE_CURRENT_BINARY_DIR}/all.scm ${library_files}
  COMMENT "Describing the standard libraries of Scheme"
  VERBATIM)
