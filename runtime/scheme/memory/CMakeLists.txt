target_sources(trefoil_scheme_core INTERFACE barrier.cpp blocks.cpp checking.cpp heap.cpp major_collection.cpp
  marking.cpp minor_collection.cpp nursery.cpp old_space.cpp roots.cpp system.cpp)
