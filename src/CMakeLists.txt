# Each folder may use only those above it.
add_subdirectory(support)
add_subdirectory(target)
