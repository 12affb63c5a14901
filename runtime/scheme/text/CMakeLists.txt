target_sources(trefoil_scheme_core INTERFACE encoding.cpp searching.cpp string_case.cpp strings.cpp symbols.cpp unicode.cpp)
