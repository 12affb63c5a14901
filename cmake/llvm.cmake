# Finds LLVM 22. Set LLVM_DIR to its lib/cmake/llvm folder if it is not where Debian puts it.
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

# Every shared library costs start-up time, so LLVM's compressors are taken from their archives.
find_library(TREFOIL_ZLIB libz.a REQUIRED)
find_library(TREFOIL_ZSTD libzstd.a REQUIRED)
get_target_property(support_libraries LLVMSupport INTERFACE_LINK_LIBRARIES)
list(TRANSFORM support_libraries REPLACE "^ZLIB::.*" ${TREFOIL_ZLIB})
list(TRANSFORM support_libraries REPLACE "^zstd::.*" ${TREFOIL_ZSTD})
set_target_properties(LLVMSupport PROPERTIES INTERFACE_LINK_LIBRARIES "${support_libraries}")
