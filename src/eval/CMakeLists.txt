trefoil_library(eval
  SOURCES evaluator.cpp hot_procedures.cpp module_loader.cpp planner.cpp
  DEPENDS scheme scheme_prompt backend jit
  PRECOMPILED_IR)
