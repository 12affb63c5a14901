add_custom_command(OUTPUT options.inc
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen -gen-opt-parser-defs -I ${LLVM_INCLUDE_DIR}
          ${CMAKE_CURRENT_SOURCE_DIR}/options.td -o options.inc
  DEPENDS options.td
  VERBATIM)

trefoil_library(cli
  SOURCES cache_command.cpp code_values.cpp command_line.cpp commands.cpp console.cpp help.cpp manual.cpp
          option_table.cpp option_values.cpp progress.cpp queries.cpp resource_values.cpp sudden_ends.cpp words.cpp
          ${CMAKE_CURRENT_BINARY_DIR}/options.inc
  DEPENDS driver explorer repl
  LLVM Option)
target_include_directories(trefoil_cli SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(trefoil_cli PRIVATE TREFOIL_VERSION="${PROJECT_VERSION}")

add_executable(trefoil main.cpp)
target_link_libraries(trefoil PRIVATE trefoil_cli)
if(TREFOIL_SANITIZE)
  target_sources(trefoil PRIVATE sanitizer_options.cpp)
else()
  target_sources(trefoil PRIVATE allocator.cpp)
endif()
# Under this name the same program behaves as `trefoil cc`.
add_custom_command(TARGET trefoil POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink trefoil $<TARGET_FILE_DIR:trefoil>/trefoil-cc
  VERBATIM)
# CMake takes `trefoil-` for the prefix of a toolchain, and with -flto it needs these tools under that.
foreach(tool llvm-ar llvm-ranlib)
  add_custom_command(TARGET trefoil POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink ${LLVM_TOOLS_BINARY_DIR}/${tool}
            $<TARGET_FILE_DIR:trefoil>/trefoil-${tool}
    VERBATIM)
  install(PROGRAMS $<TARGET_FILE_DIR:trefoil>/trefoil-${tool} DESTINATION bin)
endforeach()
