/* Takes most of LLVM's static constructors out of .init_array; startup.cpp runs them when they are needed. */
SECTIONS {
  .deferred_init : {
    TrefoilPassesBegin = .;
    KEEP(*libLLVMAnalysis.a:*(.init_array))
    KEEP(*libLLVMAsmPrinter.a:*(.init_array))
    KEEP(*libLLVMCGData.a:*(.init_array))
    KEEP(*libLLVMCodeGen.a:*(.init_array))
    KEEP(*libLLVMDebugInfoCodeView.a:*(.init_array))
    KEEP(*libLLVMGlobalISel.a:*(.init_array))
    KEEP(*libLLVMInstCombine.a:*(.init_array))
    KEEP(*libLLVMInstrumentation.a:*(.init_array))
    KEEP(*libLLVMObjCARCOpts.a:*(.init_array))
    KEEP(*libLLVMPasses.a:*(.init_array))
    KEEP(*libLLVMProfileData.a:*(.init_array))
    KEEP(*libLLVMScalarOpts.a:*(.init_array))
    KEEP(*libLLVMSelectionDAG.a:*(.init_array))
    KEEP(*libLLVMTransformUtils.a:*(.init_array))
    KEEP(*libLLVMVectorize.a:*(.init_array))
    KEEP(*libLLVMX86*.a:*(.init_array))
    KEEP(*libLLVMipo.a:*(.init_array))
    TrefoilTargetsBegin = .;
    KEEP(*libLLVMAArch64*.a:*(.init_array))
    KEEP(*libLLVMRISCV*.a:*(.init_array))
    KEEP(*libLLVMWebAssembly*.a:*(.init_array))
    TrefoilDeferredEnd = .;
  }
} INSERT AFTER .init_array;
