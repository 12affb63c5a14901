/* The code generators for other machines construct hundreds of LLVM options, which every start of Trefoil would
   pay for. This takes their constructors out of .init_array; registry.cpp runs them when they are needed. */
SECTIONS {
  .deferred_init : {
    TrefoilDeferredBegin = .;
    KEEP(*libLLVMAArch64*.a:*(.init_array))
    KEEP(*libLLVMRISCV*.a:*(.init_array))
    KEEP(*libLLVMWebAssembly*.a:*(.init_array))
    TrefoilDeferredEnd = .;
  }
} INSERT AFTER .init_array;
