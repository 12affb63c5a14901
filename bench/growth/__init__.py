"""How compile time and memory grow with the size of a program."""
