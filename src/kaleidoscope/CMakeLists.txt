# The stages before lowering do not include llvm/IR, which is slow to compile.
trefoil_library(kaleidoscope_syntax
  SOURCES file.cpp lex/lexer.cpp parse/parser.cpp check/checker.cpp tree/printer.cpp
  DEPENDS support)

trefoil_library(kaleidoscope
  SOURCES import.cpp language.cpp lower/function_lowering.cpp lower/header.cpp lower/lower.cpp
          lower/symbols.cpp prompt/dialogue.cpp
  DEPENDS kaleidoscope_syntax ir
  PRECOMPILED_IR)
