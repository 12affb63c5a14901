trefoil_library(support
  SOURCES arena.cpp diagnostic_printer.cpp diagnostics.cpp failure.cpp output_file.cpp source_excerpt.cpp
          source_manager.cpp workers.cpp
  LLVM Support)
