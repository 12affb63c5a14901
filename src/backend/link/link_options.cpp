#include "backend/link/link_options.h"

#include "target/system_paths.h"

#include <llvm/Support/FileSystem.h>

namespace trefoil {

std::vector<std::string> librarySearchPath(const Target& target, const LinkOptions& options) {
  std::vector<std::string> folders = options.libraryFolders;
  llvm::append_range(folders, startFileFolders(target.triple, options));
  return folders;
}

std::vector<std::string> startFileFolders(const llvm::Triple& triple, const LinkOptions& options) {
  std::vector<std::string> folders = options.toolFolders;
  llvm::append_range(folders, findLibraryFolders(triple, options.sysroot));
  return folders;
}

std::optional<std::string> findFile(llvm::StringRef name, llvm::ArrayRef<std::string> folders) {
  for (const std::string& folder : folders)
    if (std::string path = (folder + "/" + name).str(); llvm::sys::fs::exists(path)) return path;
  return std::nullopt;
}

std::optional<std::string> findRuntime(const Target& target) {
  return findFile("libtrefoil-runtime.a", runtimeFolder(target.triple));
}

std::optional<std::string> findLibrary(llvm::StringRef name, llvm::ArrayRef<std::string> folders,
                                       bool isStatic) {
  if (name.consume_front(":")) return findFile(name, folders);
  const std::string stem = "lib" + name.str();
  for (const std::string& folder : folders) {
    if (auto shared = isStatic ? std::nullopt : findFile(stem + ".so", folder)) return shared;
    if (auto archive = findFile(stem + ".a", folder)) return archive;
  }
  return std::nullopt;
}

} // namespace trefoil
