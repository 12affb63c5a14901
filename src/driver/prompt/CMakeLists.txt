trefoil_library(prompt
  SOURCES definitions.cpp inspection.cpp literal_pool.cpp live_program.cpp module_edits.cpp polls.cpp prompt.cpp
  DEPENDS driver
  LLVM Linker ipo
  PRECOMPILED_IR)
