trefoil_library(scheme_libraries
  SOURCES import_sets.cpp interface_reader.cpp interface_writer.cpp libraries.cpp library.cpp program.cpp units.cpp
          ../foreign/definitions.cpp ../foreign/imports.cpp ../foreign/names.cpp
  DEPENDS scheme_expand)
