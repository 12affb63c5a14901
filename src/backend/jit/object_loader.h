#pragma once

#include "backend/jit/jit.h"

#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>

namespace trefoil {

/// What starts and stops linked code. The functions are in the order of their ELF arrays.
struct Lifetime {
  std::vector<Jit::Main> constructors;
  std::vector<void (*)()> destructors;
  std::vector<const void*> unwindTables;
};

/// Loads ELF objects as a static linker would: whole, whether or not anything refers to them, and with their
/// constructors, destructors and unwind tables.
class ObjectLoader {
public:
  explicit ObjectLoader(llvm::orc::JITDylib& program);

  /// With a `tracker`, the object can be removed again.
  llvm::Error add(std::unique_ptr<llvm::MemoryBuffer> object, llvm::orc::ResourceTrackerSP tracker = nullptr);
  /// Gives the members that define the symbols it is asked for.
  llvm::Expected<std::unique_ptr<llvm::orc::DefinitionGenerator>>
  openArchive(std::unique_ptr<llvm::MemoryBuffer> archive);

  /// Links the objects added since the last call.
  llvm::Error linkAdded();
  Lifetime takeLifetime();

private:
  class Plugin;

  llvm::Expected<llvm::orc::MaterializationUnit::Interface> interfaceOf(llvm::MemoryBufferRef object);

  llvm::orc::JITDylib& program_;
  llvm::orc::ObjectLinkingLayer layer_;
  std::shared_ptr<Plugin> plugin_;
  llvm::orc::SymbolLookupSet unlinked_;
  unsigned objectCount_ = 0;
};

} // namespace trefoil
