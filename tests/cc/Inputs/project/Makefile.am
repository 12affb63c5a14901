lib_LTLIBRARIES = libshape.la
libshape_la_SOURCES = shape.c
bin_PROGRAMS = main
main_SOURCES = main.c
main_LDADD = libshape.la
