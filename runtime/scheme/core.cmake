# add_scheme_core(TRIPLE) makes TRIPLE/core.o, the part of the runtime that is written in C++ and assembly. It
# is never built with the sanitizers: it reads whole stacks, and programs link it without their libraries.
function(add_scheme_core triple)
  if(NOT triple STREQUAL host_triple)
    set(target_option --target=${triple})
    set(tool_prefix ${triple}-)
  endif()
  string(REGEX MATCH "^[^-]+" processor ${triple})
  set(core trefoil_scheme_core_${processor})
  add_library(${core} OBJECT control/${processor}/calls.S control/${processor}/continuations.S)
  target_link_libraries(${core} PRIVATE trefoil_scheme_core)
  target_include_directories(${core} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/runtime)
  target_compile_options(${core} PRIVATE ${target_option} -O2 -fPIC -fvisibility=hidden -fno-plt
    -ffunction-sections -fdata-sections -fno-strict-aliasing -fno-math-errno
    # Results must not depend on whether the processor has a fused multiply-add.
    -ffp-contract=off
    # Backtraces and continuations follow the chain of frames through the runtime's.
    -fno-omit-frame-pointer
    $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra -Werror -Wno-missing-field-initializers -fno-exceptions -fno-rtti>
    "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Wglobal-constructors -Xclang -fno-pch-timestamp>"
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:SHELL:-Wno-restrict -Wno-stringop-overflow -Wno-array-bounds>"
    $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-maybe-uninitialized>)
  foreach(header algorithm array charconv cmath optional span string vector)
    target_precompile_headers(${core} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
  endforeach()

  # A program should link without the libraries that the runtime is written with. So what it uses of them goes
  # into one object with it, under local names, and in sections that a linker can still drop one by one.
  #
  # Static constructors are dropped. The runtime must have none, and those of the C++ library only reserve
  # memory for exceptions and register empty destructors. So are that library's probes for
  # SystemTap, at which gold fails when it drops their functions.
  foreach(name stdc++ gcc_eh utf8proc)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${target_option} -print-file-name=lib${name}.a
      OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(NOT IS_ABSOLUTE ${path})
      find_library(TREFOIL_STATIC_${name} lib${name}.a REQUIRED)
      set(path ${TREFOIL_STATIC_${name}})
    endif()
    list(APPEND embedded ${path})
  endforeach()
  set(objects "$<FILTER:$<TARGET_OBJECTS:${core}>,INCLUDE,\\.o$>")
  add_custom_command(OUTPUT ${triple}/core.o
    COMMAND ${tool_prefix}ld -r --unique --unique=.text --unique=.rodata --force-group-allocation
            -o ${triple}/joined.o ${objects} --start-group ${embedded} --end-group
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-objcopy --wildcard --keep-global-symbol=[Tt]refoil*
      --remove-section=.init_array* --remove-section=.note.stapsdt
      ${triple}/joined.o ${triple}/core.o
    DEPENDS ${core} $<TARGET_OBJECTS:${core}>
    COMMENT "Joining the Scheme runtime for ${processor}"
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()
