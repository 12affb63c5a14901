trefoil_library(eval
  SOURCES evaluator.cpp module_loader.cpp plan.cpp
  DEPENDS scheme scheme_prompt backend jit
  PRECOMPILED_IR)
