target_sources(trefoil_scheme_core INTERFACE
  limbs.cpp integer.cpp integer_division.cpp rational.cpp exactness.cpp
  arithmetic.cpp bits.cpp comparison.cpp complex.cpp division.cpp fractions.cpp likely_flonums.cpp
  powers.cpp transcendental.cpp
  number_reading.cpp number_writing.cpp random.cpp)
