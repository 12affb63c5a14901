trefoil_library(ir
  SOURCES debug_info.cpp dominance.cpp function_builder.cpp module_setup.cpp variables.cpp
    abi/aarch64.cpp abi/calls.cpp abi/microsoft.cpp abi/parts.cpp abi/x86_64.cpp
  DEPENDS support target
  LLVM core
  PRECOMPILED_IR)
