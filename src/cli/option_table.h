#pragma once

#include <llvm/Option/ArgList.h>
#include <llvm/Option/OptTable.h>

namespace trefoil::cli {

namespace option {
/// Named as in options.td.
enum Id : uint16_t {
  INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID_WITH_ID_PREFIX(, __VA_ARGS__),
#include "options.inc"
#undef OPTION
};
} // namespace option

class OptionTable : public llvm::opt::GenericOptTable {
public:
  OptionTable();
};

} // namespace trefoil::cli
