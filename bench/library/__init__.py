"""The benchmark's sections for libtrefoil."""
