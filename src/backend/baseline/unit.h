#pragma once

// One module on its way to an object: its symbols, its sections, and what its constants come to.

#include "backend/baseline/elf_names.h"
#include "backend/emit.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Module.h>

namespace trefoil::baseline {

/// A constant that is known once the program has been loaded: `symbol - origin + offset`.
struct Linked {
  SymbolId symbol = SymbolId::None;
  SymbolId origin = SymbolId::None;
  int64_t offset = 0;
  bool isNear = true; ///< The symbol is within reach of a 32-bit displacement.
};

class Unit {
public:
  Unit(const llvm::Module& module, Relocation relocation, const EmitOptions& options)
      : layout(module.getDataLayout()), relocation(relocation), options(options),
        object(module.getSourceFileName()), module_(module) {}

  const llvm::DataLayout& layout;
  const Relocation relocation;
  const EmitOptions options;
  ObjectFile object;

  /// For an emulated thread-local, that of the record which describes it.
  SymbolId symbolOf(const llvm::GlobalValue& global);
  SymbolId symbolOf(const llvm::BasicBlock& block);
  /// Of a function that the code calls without the module saying so.
  SymbolId libraryFunction(llvm::StringRef name) { return symbolNamed(name, llvm::ELF::STB_GLOBAL); }
  Linked evaluate(const llvm::Constant& constant);

  /// `kind` is such as ".text", and holds unless the definition names a section.
  Section& sectionFor(const llvm::GlobalObject& global, llvm::StringRef kind, uint32_t type, uint64_t flags);
  void define(SymbolId symbol, const Section& section, uint64_t offset, uint64_t size = 0);

  /// Leaves the definition that is being written to LLVM. The caller goes on with any harmless result.
  void giveUp() { hasGivenUp_ = true; }
  bool hasGivenUp() const { return hasGivenUp_; }
  /// Call this after writing each definition.
  void finish(const llvm::GlobalValue& definition) {
    if (std::exchange(hasGivenUp_, false)) leftovers.push_back(&definition);
  }
  std::vector<const llvm::GlobalValue*> leftovers;
  /// Adds the object that LLVM has made of the leftovers.
  void absorb(llvm::StringRef rest);

  bool isEmulated(const llvm::GlobalValue& global) const { return options.forJit && global.isThreadLocal(); }

private:
  SymbolId symbolNamed(llvm::StringRef name, uint8_t binding);

  const llvm::Module& module_;
  llvm::DenseMap<const llvm::Value*, SymbolId> symbols_;
  llvm::StringMap<SymbolId> foreignSymbols_;
  llvm::BumpPtrAllocator names_;
  bool hasGivenUp_ = false;
};

} // namespace trefoil::baseline
