trefoil_library(scheme_libraries
  SOURCES declarations.cpp import_sets.cpp interface_reader.cpp interface_writer.cpp libraries.cpp library_name.cpp
          program.cpp units.cpp ../foreign/definitions.cpp ../foreign/imports.cpp ../foreign/names.cpp
  DEPENDS scheme_expand)
