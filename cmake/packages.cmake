# `cpack` makes a .deb and a tarball of the installed tree, in the build's folder `packages`.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME trefoil)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME trefoil-${PROJECT_VERSION}-x86_64-linux-gnu)
set(CPACK_PACKAGE_CONTACT "The maintainers of Trefoil" CACHE STRING "The packages' Maintainer field")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Trefoil compiles through LLVM: ahead of time, in memory, or at a prompt.
This package has the command line, libtrefoil with its header, and the runtimes.")
# That finds what the binaries link. What they open, run or link into programs is named below, and in `copyright`.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "binutils, libc6-dev, libclang-common-22-dev, libedit2, libgcc-12-dev, libgcc-s1, libgmp-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libclang-rt-22-dev, llvm-22, gcc-aarch64-linux-gnu")
# CPack's own way to make these objects to the runtimes, which have no version in their names.
file(CONFIGURE OUTPUT debian/shlibs CONTENT "libtrefoil 0 trefoil (>= ${PROJECT_VERSION})\n")
file(CONFIGURE OUTPUT debian/triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/debian/shlibs ${PROJECT_BINARY_DIR}/debian/triggers)

include(CPack)
