# What an installation has besides the runtimes. All of it is found by relative paths, so the tree can be moved.
include(CMakePackageConfigHelpers)

install(TARGETS trefoil trefoil_shared EXPORT Trefoil
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib PUBLIC_HEADER DESTINATION include INCLUDES DESTINATION include)
install(PROGRAMS $<TARGET_FILE_DIR:trefoil>/trefoil-cc DESTINATION bin)

install(EXPORT Trefoil NAMESPACE Trefoil:: FILE TrefoilConfig.cmake DESTINATION lib/cmake/Trefoil)
write_basic_package_version_file(TrefoilConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/TrefoilConfigVersion.cmake DESTINATION lib/cmake/Trefoil)

configure_file(cmake/trefoil.pc.in lib/pkgconfig/trefoil.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lib/pkgconfig/trefoil.pc DESTINATION lib/pkgconfig)

# install_printed(WHAT FOLDER NAME) installs what `trefoil --print-WHAT` says, for trefoil and for trefoil-cc.
function(install_printed what folder name)
  string(REPLACE trefoil trefoil-cc other_name ${name})
  set(place ${PROJECT_BINARY_DIR}/${folder})
  file(MAKE_DIRECTORY ${place})
  file(CREATE_LINK ${name} ${place}/${other_name} SYMBOLIC)
  add_custom_command(OUTPUT ${place}/${name}
    COMMAND trefoil --print-${what} > ${place}/${name} DEPENDS trefoil VERBATIM)
  add_custom_target(trefoil_${what} ALL DEPENDS ${place}/${name})
  install(FILES ${place}/${name} ${place}/${other_name} DESTINATION ${folder})
endfunction()
install_printed(man-page share/man/man1 trefoil.1)
install_printed(bash-completion share/bash-completion/completions trefoil)

set(documents share/doc/trefoil)
install(FILES README.md CHANGELOG.md LICENSE cmake/copyright DESTINATION ${documents})
install(DIRECTORY docs examples DESTINATION ${documents} PATTERN __pycache__ EXCLUDE)

install(FILES ${PROJECT_BINARY_DIR}/src/explorer/notice.txt RENAME dagre.txt DESTINATION ${documents}/licences)

# The notices of what is linked in, as Debian's packages have them. Elsewhere they are the packager's to add.
foreach(pair llvm=llvm-22-dev zlib=zlib1g-dev zstd=libzstd-dev utf8proc=libutf8proc-dev gcc=libstdc++6)
  string(REPLACE = ";" pair ${pair})
  list(POP_FRONT pair name package)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} RENAME ${name}.txt DESTINATION ${documents}/licences OPTIONAL)
endforeach()
