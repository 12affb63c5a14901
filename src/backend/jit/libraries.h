#pragma once

#include "backend/jit/object_loader.h"

#include <llvm/ADT/StringSet.h>

namespace trefoil {

/// Supplies the symbols that the program's objects leave undefined: from its libraries in the order given,
/// then from the C library and libm of this process, then from Trefoil's runtime library, then from libgcc.
///
/// A guest gets its grants, then its libraries, and then only what a compiler calls without being asked.
class Libraries final : public llvm::orc::DefinitionGenerator {
public:
  Libraries(ObjectLoader& objects, Target target, LinkOptions options, const Grants* grants);

  /// As -l`name` does.
  llvm::Error addLibrary(llvm::StringRef name);
  /// An object, an archive, a shared library, or a linker script that names such files.
  llvm::Error addFile(llvm::StringRef path);

  /// Loads the shared libgcc, which has the arithmetic helpers, emulated thread-locals and the unwinder.
  llvm::Error addCompilerRuntime();
  /// Lets `backtrace` and the like walk through the code that an .eh_frame section describes.
  void registerUnwindTable(const void* table) const;
  void forgetUnwindTable(const void* table) const;

  /// Among the shared libraries that were added. Null if none has the symbol.
  void* findShared(const char* name) const;

  llvm::Error tryToGenerate(llvm::orc::LookupState& state, llvm::orc::LookupKind kind,
                            llvm::orc::JITDylib& program, llvm::orc::JITDylibLookupFlags flags,
                            const llvm::orc::SymbolLookupSet& wanted) override;

private:
  /// Either a shared library or an archive.
  struct Library {
    void* handle = nullptr;
    std::unique_ptr<llvm::orc::DefinitionGenerator> archive;
    llvm::StringSet<> archiveSymbols;
  };

  /// Where a symbol was found. Both are null if it was not.
  struct Definition {
    void* address = nullptr;
    Library* archive = nullptr;
  };

  llvm::Error addScript(llvm::StringRef path, llvm::StringRef script);
  llvm::Expected<Library> openArchive(std::unique_ptr<llvm::MemoryBuffer> file);
  llvm::Expected<Library*> openOnce(std::optional<Library>& archive,
                                    llvm::function_ref<std::optional<std::string>()> findPath);
  llvm::Expected<Definition> find(const std::string& name, bool searchArchives);
  llvm::Expected<void*> openShared(const std::string& path) const;
  llvm::Error addShared(const std::string& path);
  void* findInProcess(const std::string& name) const;
  llvm::ArrayRef<std::string> searchPath();

  ObjectLoader& objects_;
  Target target_;
  LinkOptions options_;
  const Grants* grants_;
  std::vector<std::string> searchPath_;
  std::vector<Library> libraries_;
  llvm::StringSet<> scripts_;
  void* sharedLibgcc_ = nullptr;
  void* grantedCLibrary_ = nullptr;
  std::optional<Library> runtime_;
  std::optional<Library> staticLibgcc_;
};

} // namespace trefoil
