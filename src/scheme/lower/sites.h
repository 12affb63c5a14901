#pragma once

// Tells the runtime where code came from, for its errors and backtraces.

#include "scheme/cps/cps.h"
#include "support/source_manager.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Instructions.h>

namespace trefoil::scheme {

/// The datum::Sites of a module.
class SiteTable {
public:
  SiteTable(llvm::LLVMContext& context, SourceManager& sources, llvm::StringRef moduleName);

  /// Gives the call a datum::CallRecord. If it is made by a primitive, that is named too.
  void record(llvm::CallInst& call, const cps::Site* site, llvm::StringRef primitive);

  uint32_t moduleId() const { return moduleId_; }
  llvm::Constant* text() const;
  llvm::Constant* table() const;

private:
  using Row = std::tuple<uint32_t, uint32_t, uint32_t, uint32_t, uint32_t>;

  uint32_t indexOf(const cps::Site* site);
  uint32_t indexOf(const Row& row);
  uint32_t offsetOf(llvm::StringRef name);

  llvm::LLVMContext& context_;
  SourceManager& sources_;
  const uint32_t moduleId_;
  std::string text_;
  std::vector<uint32_t> table_;
  llvm::StringMap<uint32_t> offsets_;
  llvm::DenseMap<Row, uint32_t> rows_;
  llvm::DenseMap<const cps::Site*, uint32_t> indices_;
};

} // namespace trefoil::scheme
