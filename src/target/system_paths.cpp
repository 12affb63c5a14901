#include "target/system_paths.h"

#include "target/architectures.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/VersionTuple.h>

#include <climits>
#include <dlfcn.h>
#include <link.h>

namespace trefoil {
namespace {

namespace fs = llvm::sys::fs;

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

/// The folder of libtrefoil, if this code is in that, or else the `lib` beside the executable's `bin`.
std::string findOwnLibraryFolder() {
  namespace path = llvm::sys::path;
  Dl_info symbol;
  link_map* self = nullptr;
  dladdr1(reinterpret_cast<void*>(&findOwnLibraryFolder), &symbol, reinterpret_cast<void**>(&self),
          RTLD_DL_LINKMAP);
  if (!self || !*self->l_name)
    return (path::parent_path(path::parent_path(fs::getMainExecutable("", nullptr))) + "/lib").str();
  // The name may be relative to a working folder that the host has left, and may be that of a link.
  char origin[PATH_MAX] = "";
  dlinfo(self, RTLD_DI_ORIGIN, origin);
  llvm::SmallString<128> file;
  if (fs::real_path(origin + ("/" + path::filename(self->l_name)), file)) return origin;
  return path::parent_path(file).str();
}

} // namespace

std::string multiarchName(const llvm::Triple& triple) {
  return (llvm::Triple::getArchTypeName(triple.getArch()) + "-linux-gnu").str();
}

std::vector<std::string> findIncludeFolders(const llvm::Triple& triple, const std::string& sysroot) {
  const std::string multiarch = multiarchName(triple);
  const std::string usr = sysroot + "/usr/";
  std::vector<std::string> folders{TREFOIL_COMPILER_HEADERS, usr + "local/include"};
  if (!isHost(triple)) folders.push_back(usr + multiarch + "/include");
  folders.insert(folders.end(), {usr + "include/" + multiarch, usr + "include"});
  if (!sysroot.empty()) folders.push_back(sysroot + "/include");
  return existing(std::move(folders));
}

std::vector<std::string> findLibraryFolders(const llvm::Triple& triple, const std::string& sysroot) {
  const std::string multiarch = multiarchName(triple);
  const std::string usr = sysroot + "/usr/";
  // A system root often has a C library but no compiler.
  std::string gcc = sysroot.empty() ? "" : findGccFolder(usr + "lib/gcc", triple);
  if (gcc.empty()) gcc = findGccFolder(isHost(triple) ? "/usr/lib/gcc" : "/usr/lib/gcc-cross", triple);
  if (!isHost(triple) && sysroot.empty())
    return existing({gcc, usr + multiarch + "/lib", usr + "lib/" + multiarch});
  std::vector<std::string> folders{
      gcc,         usr + "lib/" + multiarch, sysroot + "/lib/" + multiarch, usr + "lib64",
      usr + "lib", usr + "local/lib"};
  if (!sysroot.empty()) folders.insert(folders.end(), {sysroot + "/lib64", sysroot + "/lib"});
  return existing(std::move(folders));
}

std::string resourceFolder() { return llvm::sys::path::parent_path(TREFOIL_COMPILER_HEADERS).str(); }

std::string compilerRuntime(const llvm::Triple& triple, llvm::StringRef name) {
  const std::string folder = resourceFolder() + "/lib/";
  const std::string architecture = llvm::Triple::getArchTypeName(triple.getArch()).str();
  // LLVM's own releases have a folder for each target, and Debian has one for all.
  const std::string own = folder + architecture + "-unknown-linux-gnu/libclang_rt." + name.str() + ".a";
  return fs::exists(own) ? own : folder + "linux/libclang_rt." + name.str() + "-" + architecture + ".a";
}

std::string linkerName(const llvm::Triple& triple) {
  return isHost(triple) ? "ld" : multiarchName(triple) + "-ld";
}

std::string runtimeFolder(const llvm::Triple& triple) {
  static const std::string Folder = findOwnLibraryFolder();
  return isHost(triple) ? Folder : Folder + "/" + multiarchName(triple);
}

} // namespace trefoil
