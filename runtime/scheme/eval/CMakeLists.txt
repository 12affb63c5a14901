target_sources(trefoil_scheme_core INTERFACE eval.cpp services.cpp walking.cpp)
