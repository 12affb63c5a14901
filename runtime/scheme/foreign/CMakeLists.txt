target_sources(trefoil_scheme_core INTERFACE callbacks.cpp calls.cpp conversions.cpp keeping.cpp memory.cpp pointers.cpp
  trampolines.cpp types.cpp)
