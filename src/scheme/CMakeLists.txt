# The stages before lowering do not include llvm/IR, which is slow to compile.
add_subdirectory(tree)
add_subdirectory(read)
add_subdirectory(expand)
add_subdirectory(libraries)
add_subdirectory(prompt)

trefoil_library(scheme_passes
  SOURCES assign/assignments.cpp assign/definition_order.cpp
          cps/convert.cpp cps/printer.cpp cps/types.cpp
          optimize/census.cpp optimize/contify.cpp optimize/escapes.cpp optimize/expansions.cpp optimize/facts.cpp
          optimize/fold.cpp optimize/guesses.cpp optimize/inlining.cpp optimize/instances.cpp optimize/optimize.cpp
          optimize/simplify.cpp
          closures/cells.cpp closures/closures.cpp
  DEPENDS scheme_tree)

trefoil_library(scheme_back
  SOURCES compile.cpp lower/arithmetic.cpp lower/convention.cpp lower/debug_info.cpp lower/emitter.cpp
          lower/foreign_calls.cpp lower/foreign_types.cpp lower/held.cpp lower/lower.cpp
          lower/primitives.cpp lower/procedures.cpp lower/sites.cpp lower/statics.cpp
  DEPENDS scheme_passes ir
  PRECOMPILED_IR)

trefoil_library(scheme
  SOURCES language.cpp outline.cpp
  DEPENDS scheme_libraries scheme_back
  PRECOMPILED_IR)
