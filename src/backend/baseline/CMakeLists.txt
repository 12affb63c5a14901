trefoil_library(baseline
  SOURCES allocation.cpp assembler.cpp atomics.cpp
          baseline.cpp block_order.cpp branches.cpp calls.cpp conditions.cpp convention.cpp
          data.cpp emitter.cpp floats.cpp function_tables.cpp integers.cpp intrinsics.cpp liveness.cpp
          memory.cpp patterns.cpp unit.cpp
          debug/debug_info.cpp debug/entries.cpp debug/line_table.cpp debug/scopes.cpp debug/types.cpp
  DEPENDS elf references startup support target
  LLVM Analysis CodeGen Core
  PRECOMPILED_IR)
