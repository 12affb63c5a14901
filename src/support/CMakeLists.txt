file(GLOB diagnostic_sources CONFIGURE_DEPENDS diagnostic*.cpp)
trefoil_library(support
  SOURCES arena.cpp cache.cpp cores.cpp ${diagnostic_sources} failure.cpp output_file.cpp source_excerpt.cpp
          source_manager.cpp workers.cpp
  LLVM Support)
