target_sources(trefoil_scheme_core INTERFACE
  buffering.cpp descriptors.cpp files.cpp input.cpp labels.cpp memory_ports.cpp output.cpp port.cpp
  printer.cpp read.cpp system.cpp)
