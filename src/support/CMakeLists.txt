trefoil_library(support
  SOURCES arena.cpp diagnostics.cpp failure.cpp source_manager.cpp
  LLVM Support)
