# The library (a b) is libraries/a/b.sld, and the files that it includes are in the folder libraries/a/b.

set(TREFOIL_SCHEME_LEVEL 2 CACHE STRING "The -O level of the standard libraries of Scheme")

set(library_folder ${CMAKE_CURRENT_SOURCE_DIR}/libraries)
file(GLOB_RECURSE library_files CONFIGURE_DEPENDS ${library_folder}/*.sld ${library_folder}/*.scm)
file(GLOB_RECURSE library_stems RELATIVE ${library_folder} ${library_folder}/*.sld)
list(TRANSFORM library_stems REPLACE "\\.sld$" "")

foreach(stem ${library_stems})
  string(REPLACE "/" " " name ${stem})
  string(APPEND imports "(import (only (${name})))\n")
endforeach()
file(CONFIGURE OUTPUT all.scm CONTENT "${imports}")

# add_scheme_libraries(TRIPLE INTERFACE) compiles the standard libraries with the Trefoil that has just been
# built, and describes them to the compiler in the file INTERFACE. Sets `library_objects`.
function(add_scheme_libraries triple interface)
  set(bootstrap -std=bootstrap -I ${library_folder})
  if(NOT triple STREQUAL host_triple)
    list(APPEND bootstrap --target ${triple})
  endif()
  foreach(stem ${library_stems})
    string(REPLACE "/" " " name ${stem})
    string(REPLACE "/" "." unit ${stem})
    file(GLOB_RECURSE included ${library_folder}/${stem}/*.scm)
    add_custom_command(OUTPUT ${triple}/${unit}.o
      COMMAND ${CMAKE_COMMAND} -E env TREFOIL_CACHE=0 $<TARGET_FILE:trefoil>
              build -c ${bootstrap} -fPIC -ffunction-sections -fdata-sections -O${TREFOIL_SCHEME_LEVEL}
              ${library_folder}/${stem}.sld -o ${triple}/${unit}.o
      DEPENDS trefoil ${interface} ${library_folder}/${stem}.sld ${included}
      COMMENT "Compiling (${name}) for ${triple}"
      VERBATIM)
    list(APPEND objects_made ${triple}/${unit}.o)
  endforeach()
  set(library_objects ${objects_made} PARENT_SCOPE)

  # The interface keeps its date unless it changes, so that editing a library compiles only that one.
  add_custom_command(OUTPUT ${interface}
    COMMAND trefoil show interface ${bootstrap} all.scm -o ${triple}/new.interface
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${triple}/new.interface ${interface}
    DEPENDS trefoil ${CMAKE_CURRENT_BINARY_DIR}/all.scm ${library_files}
    COMMENT "Describing the standard libraries of Scheme for ${triple}"
    VERBATIM)
endfunction()
