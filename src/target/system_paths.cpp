#include "target/system_paths.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/VersionTuple.h>

namespace trefoil {
namespace {

namespace fs = llvm::sys::fs;

/// Debian's name for a target's folders, such as x86_64-linux-gnu.
std::string multiarchName(const llvm::Triple& triple) {
  return (triple.getArchName() + "-" + triple.getOSAndEnvironmentName()).str();
}

std::vector<std::string> existing(std::vector<std::string> folders) {
  std::erase_if(folders, [](const std::string& folder) { return !fs::is_directory(folder); });
  return folders;
}

std::vector<std::string> entriesOf(const llvm::Twine& folder) {
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
    paths.push_back(entry->path());
  return paths;
}

/// Looks through /usr/lib/gcc/TRIPLE/VERSION, where each distribution spells the triple its own way.
std::string findGccFolder(const llvm::Triple& triple) {
  std::string newest;
  llvm::VersionTuple newestVersion;
  for (const std::string& targetFolder : entriesOf("/usr/lib/gcc")) {
    const llvm::Triple other(llvm::Triple::normalize(llvm::sys::path::filename(targetFolder)));
    if (other.getArch() != triple.getArch() || other.getOS() != triple.getOS()) continue;
    if (other.hasEnvironment() && other.getEnvironment() != triple.getEnvironment()) continue;
    for (const std::string& folder : entriesOf(targetFolder)) {
      llvm::VersionTuple version;
      const bool isVersion = !version.tryParse(llvm::sys::path::filename(folder));
      if (!isVersion || version <= newestVersion || !fs::exists(folder + "/crtbegin.o")) continue;
      newest = folder;
      newestVersion = version;
    }
  }
  return newest;
}

} // namespace

std::vector<std::string> findIncludeFolders(const llvm::Triple& triple) {
  return existing({TREFOIL_COMPILER_HEADERS, "/usr/local/include", "/usr/include/" + multiarchName(triple),
                   "/usr/include"});
}

std::vector<std::string> findLibraryFolders(const llvm::Triple& triple) {
  const std::string multiarch = multiarchName(triple);
  return existing({findGccFolder(triple), "/usr/lib/" + multiarch, "/lib/" + multiarch, "/usr/lib64",
                   "/usr/lib", "/usr/local/lib"});
}

llvm::StringRef dynamicLoader() { return "/lib64/ld-linux-x86-64.so.2"; }

} // namespace trefoil
