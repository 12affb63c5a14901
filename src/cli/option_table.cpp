#include "cli/option_table.h"

#include <llvm/Option/Option.h>

namespace trefoil::cli {
namespace {

using namespace llvm::opt;
using enum option::Id;

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "options.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE

constexpr llvm::opt::OptTable::Info Options[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO_WITH_ID_PREFIX(, __VA_ARGS__),
#include "options.inc"
#undef OPTION
};

} // namespace

OptionTable::OptionTable() : GenericOptTable(OptionStrTable, OptionPrefixesTable, Options) {}

} // namespace trefoil::cli
