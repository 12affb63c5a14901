file(GLOB driver_sources CONFIGURE_DEPENDS *.cpp)
trefoil_library(driver
  SOURCES ${driver_sources}
  DEPENDS c kaleidoscope scheme backend jit link
  LLVM AsmParser BitReader BitWriter Object
  PRECOMPILED_IR)
