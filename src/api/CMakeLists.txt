# libtrefoil, for hosts and for the runtime of Scheme, which loads it when a program first evaluates something.
add_library(trefoil_shared SHARED code.cpp context.cpp diagnostic_list.cpp evaluator.cpp recovery.cpp shell_words.cpp trefoil.cpp)
target_link_libraries(trefoil_shared PRIVATE trefoil_cli trefoil_eval)
target_compile_definitions(trefoil_shared PRIVATE TREFOIL_VERSION="${PROJECT_VERSION}")
target_include_directories(trefoil_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)

# Its LLVM and its libstdc++ are private, so a host may have others. It is never unloaded, since compiled code
# may outlive a host's handle.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(trefoil_shared PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fuse-ld=lld>
  LINKER:--version-script=${exports},-Bsymbolic,-z,nodelete)
set_target_properties(trefoil_shared PROPERTIES
  OUTPUT_NAME trefoil EXPORT_NAME libtrefoil SOVERSION 0 LINK_DEPENDS ${exports}
  PUBLIC_HEADER ${CMAKE_CURRENT_SOURCE_DIR}/trefoil.h LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# With this the build folder serves as an installation does.
configure_file(trefoil.h ${PROJECT_BINARY_DIR}/include/trefoil.h COPYONLY)
