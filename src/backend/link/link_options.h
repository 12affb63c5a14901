#pragma once

// What a program is put together from, for the system linker and the JIT alike.

#include "target/target.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringMap.h>

#include <optional>

namespace trefoil {

/// One step of a link. Their order matters, as it does on a linker's command line.
struct LinkInput {
  enum class Kind : uint8_t {
    Compiled, ///< An object in memory; `name` is its source.
    File,     ///< An object, an archive or a shared library.
    Library,  ///< -l
    Argument, ///< -Wl, and -Xlinker
  };

  Kind kind;
  std::string name;
  llvm::StringRef object;
};

/// The symbols that a host lets its guests use, with their addresses.
using Grants = llvm::StringMap<void*>;

struct LinkOptions {
  bool shared = false;
  bool isStatic = false;
  bool positionIndependent = true;
  bool exportAll = false;       ///< -rdynamic
  bool strip = false;           ///< -s
  bool isPartial = false;       ///< -r
  bool startFiles = true;       ///< -nostartfiles clears it.
  bool defaultLibraries = true; ///< -nodefaultlibs clears it.
  bool cLibrary = true;         ///< -nolibc clears it.
  bool staticLibgcc = false;
  bool flushesDenormals = false; ///< -ffast-math, for an executable.
  bool countsCalls = false;      ///< -pg
  std::string sysroot;
  std::vector<std::string> toolFolders;    ///< -B
  std::string linker;                      ///< -fuse-ld=: a flavour such as "lld", or a path.
  std::vector<std::string> libraryFolders; ///< -L
};

/// The -L folders, then those of the start files.
std::vector<std::string> librarySearchPath(const Target& target, const LinkOptions& options);

/// The -B folders, then the system's.
std::vector<std::string> startFileFolders(const llvm::Triple& triple, const LinkOptions& options);

std::optional<std::string> findFile(llvm::StringRef name, llvm::ArrayRef<std::string> folders);

/// The archive of Trefoil's runtime library.
std::optional<std::string> findRuntime(const Target& target);

/// The file that -l`name` stands for, by the linker's rules.
std::optional<std::string> findLibrary(llvm::StringRef name, llvm::ArrayRef<std::string> folders,
                                       bool isStatic);

} // namespace trefoil
