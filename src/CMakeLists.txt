# Each folder may use only those above it.
add_subdirectory(support)
add_subdirectory(target)
add_subdirectory(ir)
add_subdirectory(c)
add_subdirectory(kaleidoscope)
add_subdirectory(backend)
add_subdirectory(driver)
add_subdirectory(cli)
