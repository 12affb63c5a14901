trefoil_library(support
  SOURCES arena.cpp cache.cpp cores.cpp diagnostic_policy.cpp diagnostic_printer.cpp diagnostics.cpp failure.cpp
          line_stand_ins.cpp output_file.cpp source_excerpt.cpp source_manager.cpp workers.cpp
  LLVM Support)
