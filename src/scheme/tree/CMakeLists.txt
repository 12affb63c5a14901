trefoil_library(scheme_tree SOURCES form.cpp image.cpp printer.cpp walk.cpp DEPENDS datum support)
