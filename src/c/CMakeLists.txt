# Only lower/ includes llvm/IR, which is slow to compile, so the stages before it are a library of their own.
file(GLOB_RECURSE syntax_sources CONFIGURE_DEPENDS
  lex/*.cpp preprocess/*.cpp tree/*.cpp check/*.cpp parse/*.cpp warnings/*.cpp)
trefoil_library(c_syntax SOURCES dialect.cpp environment.cpp ${syntax_sources} DEPENDS support target)

file(GLOB_RECURSE lowering_sources CONFIGURE_DEPENDS import/*.cpp lower/*.cpp prompt/*.cpp)
trefoil_library(c SOURCES language.cpp ${lowering_sources} DEPENDS c_syntax ir LLVM Analysis TransformUtils
  PRECOMPILED_IR)
