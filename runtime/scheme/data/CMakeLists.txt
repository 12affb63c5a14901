target_sources(trefoil_scheme_core INTERFACE equal.cpp hashing.cpp images.cpp quasiquote.cpp sequences.cpp)
