# Only libedit's header is needed here: the library is loaded when a terminal asks for it.
find_path(TREFOIL_LIBEDIT_INCLUDE histedit.h REQUIRED)

trefoil_library(repl
  SOURCES commands.cpp guard.cpp history.cpp libedit.cpp line_editor.cpp pipe_reader.cpp repl.cpp
  DEPENDS prompt)
target_include_directories(trefoil_repl SYSTEM PRIVATE ${TREFOIL_LIBEDIT_INCLUDE})
