#include "target/system_paths.h"

#include "target/architectures.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/VersionTuple.h>

namespace trefoil {
namespace {

namespace fs = llvm::sys::fs;

/// Debian's name for a target's folders, such as x86_64-linux-gnu.
std::string multiarchName(const llvm::Triple& triple) {
  return (llvm::Triple::getArchTypeName(triple.getArch()) + "-linux-gnu").str();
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

/// Looks through `root`/TRIPLE/VERSION, where each distribution spells the triple its own way.
std::string findGccFolder(llvm::StringRef root, const llvm::Triple& triple) {
  std::string newest;
  llvm::VersionTuple newestVersion;
  for (const std::string& targetFolder : entriesOf(root)) {
    const llvm::Triple other(llvm::Triple::normalize(llvm::sys::path::filename(targetFolder)));
    if (other.getArch() != triple.getArch() || other.getOS() != triple.getOS()) continue;
    if (other.hasEnvironment() && other.getEnvironment() != llvm::Triple::GNU) continue;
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
  if (!isHost(triple))
    return existing(
        {findGccFolder("/usr/lib/gcc-cross", triple), "/usr/" + multiarch + "/lib", "/usr/lib/" + multiarch});
  return existing({findGccFolder("/usr/lib/gcc", triple), "/usr/lib/" + multiarch, "/lib/" + multiarch,
                   "/usr/lib64", "/usr/lib", "/usr/local/lib"});
}

std::string linkerName(const llvm::Triple& triple) {
  return isHost(triple) ? "ld" : multiarchName(triple) + "-ld";
}

std::string runtimeFolder(const llvm::Triple& triple) {
  namespace path = llvm::sys::path;
  const std::string executable = fs::getMainExecutable("", nullptr);
  const std::string folder = (path::parent_path(path::parent_path(executable)) + "/lib").str();
  return isHost(triple) ? folder : folder + "/" + multiarchName(triple);
}

} // namespace trefoil
