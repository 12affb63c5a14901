target_sources(trefoil_scheme_core INTERFACE arguments.cpp call_records.cpp call_sites.cpp data.S errors.cpp
  hosting.cpp levels.cpp program.cpp report.cpp stack.cpp terminate.cpp)
