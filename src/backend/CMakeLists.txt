trefoil_library(backend
  SOURCES control_flow_graph.cpp emit.cpp llvm_diagnostics.cpp optimize.cpp
  DEPENDS support target
  LLVM CodeGen Core Passes X86AsmParser X86CodeGen
  PRECOMPILED_IR)

trefoil_library(link
  SOURCES link/link_options.cpp link/linker_command.cpp link/system_linker.cpp
  DEPENDS support target)
target_compile_definitions(trefoil_link PRIVATE TREFOIL_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")

trefoil_library(jit
  SOURCES jit/jit.cpp jit/libraries.cpp jit/linker_script.cpp jit/object_loader.cpp
  DEPENDS link
  LLVM JITLink OrcJIT)
