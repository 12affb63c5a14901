# Every configuration knows how to compile the fuzzers, for clang-tidy's sake. Only the fuzz preset links them.
add_library(trefoil_fuzzing OBJECT EXCLUDE_FROM_ALL front_end.cpp mutator.cpp)
target_link_libraries(trefoil_fuzzing PUBLIC trefoil_ir)
target_link_options(trefoil_fuzzing INTERFACE LINKER:--wrap=main,--wrap=open)
target_precompile_headers(trefoil_fuzzing REUSE_FROM trefoil_precompiled_ir)

# add_fuzzer(NAME LIBRARY...) makes bin/fuzz-NAME of NAME.cpp.
function(add_fuzzer name)
  add_library(trefoil_fuzz_${name} OBJECT EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(trefoil_fuzz_${name} PUBLIC ${ARGN})
  if(TREFOIL_FUZZ)
    add_executable(fuzz-${name} $<TARGET_OBJECTS:trefoil_fuzz_${name}>)
    target_link_libraries(fuzz-${name} PRIVATE ${ARGN})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  endif()
endfunction()

add_fuzzer(c trefoil_fuzzing trefoil_c)
add_fuzzer(scheme trefoil_fuzzing trefoil_scheme)
add_fuzzer(kaleidoscope trefoil_fuzzing trefoil_kaleidoscope)
add_fuzzer(read trefoil_datum)
