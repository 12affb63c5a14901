target_sources(trefoil_scheme_core INTERFACE
  limbs.cpp integer.cpp integer_division.cpp rational.cpp exactness.cpp
  arithmetic.cpp bits.cpp comparison.cpp complex.cpp division.cpp fractions.cpp likely_flonums.cpp
  powers.cpp transcendental.cpp
  number_reading.cpp number_writing.cpp random.cpp)

# The runtime compiles src/datum again, with its own options.
get_target_property(datum_sources trefoil_datum SOURCES)
list(TRANSFORM datum_sources PREPEND ${PROJECT_SOURCE_DIR}/src/datum/)
target_sources(trefoil_scheme_core INTERFACE ${datum_sources})
