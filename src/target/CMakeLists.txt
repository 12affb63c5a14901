trefoil_library(target
  SOURCES architectures.cpp select_target.cpp system_paths.cpp
  DEPENDS support
  LLVM TargetParser)

# Where clang's package installs the compiler's own headers: stddef.h, immintrin.h and the rest.
set(TREFOIL_COMPILER_HEADERS ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include
  CACHE PATH "The folder that holds stddef.h")
target_compile_definitions(trefoil_target PRIVATE TREFOIL_COMPILER_HEADERS="${TREFOIL_COMPILER_HEADERS}")
