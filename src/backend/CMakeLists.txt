trefoil_library(startup SOURCES startup.cpp)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/deferred_constructors.ld)
target_link_options(trefoil_startup INTERFACE -T${script})
set_target_properties(trefoil_startup PROPERTIES INTERFACE_LINK_DEPENDS ${script})

trefoil_library(elf SOURCES elf/merge.cpp elf/object_file.cpp LLVM Object)
trefoil_library(references
  SOURCES extraction.cpp inline_assembly.cpp references.cpp
  LLVM BitWriter Core TransformUtils
  PRECOMPILED_IR)

add_subdirectory(baseline)

trefoil_library(backend
  SOURCES assemble.cpp call_sections.cpp control_flow_graph.cpp dead_slots.cpp emit.cpp huge_functions.cpp
          instrument.cpp llvm_diagnostics.cpp optimize.cpp registry.cpp
          parts/call_numbers.cpp parts/debug_lists.cpp parts/groups.cpp parts/line_restoration.cpp
          parts/partition.cpp parts/parts.cpp parts/stable_names.cpp
  DEPENDS baseline
  LLVM BitReader BitWriter CodeGen Core DebugInfoDWARF Instrumentation Linker Passes
       X86AsmParser X86CodeGen
       AArch64AsmParser AArch64CodeGen RISCVAsmParser RISCVCodeGen WebAssemblyAsmParser WebAssemblyCodeGen
  PRECOMPILED_IR)

trefoil_library(link
  SOURCES link/link_options.cpp link/linker_command.cpp link/linker_script.cpp link/system_linker.cpp
          link/quick/collection.cpp link/quick/dynamic_tables.cpp link/quick/image.cpp link/quick/inputs.cpp
          link/quick/layout.cpp link/quick/object_reader.cpp link/quick/quick_linker.cpp
          link/quick/relocations.cpp link/quick/shared_library.cpp link/quick/stubs.cpp
          link/quick/unwind_tables.cpp
  DEPENDS support target
  LLVM Object)
target_compile_definitions(trefoil_link PRIVATE TREFOIL_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")

trefoil_library(jit
  SOURCES jit/jit.cpp jit/libraries.cpp jit/object_loader.cpp jit/packed_memory.cpp jit/tool_support.cpp
  DEPENDS link
  LLVM JITLink OrcJIT)
