#pragma once

#include "ir/language.h"
#include "kaleidoscope/tree/tree.h"

namespace trefoil::kaleidoscope {

/// What becomes of the top-level expressions.
enum class TopLevel : uint8_t {
  Main,   ///< `main` runs them in order.
  Action, ///< Dialogue::ActionName runs them, and prints their values.
};

/// The items must have been checked without errors.
std::unique_ptr<llvm::Module> lower(llvm::ArrayRef<Item> items, TopLevel topLevel, llvm::StringRef path,
                                    const Compilation& compilation, llvm::LLVMContext& context,
                                    VariableStorage storage);

} // namespace trefoil::kaleidoscope
