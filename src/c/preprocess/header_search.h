#pragma once

#include "c/environment.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

namespace trefoil::c {

/// A file that has been read, with what is known about including it again.
struct Header {
  SourceText text;
  Name* guard = nullptr; ///< While this is a macro, the file has no effect.
  bool isOnce = false;
};

struct FoundHeader {
  Header* header = nullptr;
  llvm::StringRef path;
  unsigned nextFolder = 0; ///< Where an #include_next in this header starts to look.
  bool isSystem = false;
};

/// Finds headers, and reads each at most once.
class HeaderSearch {
public:
  explicit HeaderSearch(Environment& env);

  struct Request {
    llvm::StringRef name;
    bool isQuoted;
    bool isNext;
    Mark mark;
  };
  /// The result has no header if there is none, or after an error.
  FoundHeader find(const Request& request, const FoundHeader& includer);
  /// Under -MG, an empty header stands in for one that is yet to be generated.
  FoundHeader findToInclude(const Request& request, const FoundHeader& includer);

  /// Lets files be read again, since they may have been edited or made.
  void forgetPaths() { byPath_.clear(); }

  /// Makes a header of text that was read elsewhere.
  Header* adopt(const SourceText& text);

private:
  struct Folder {
    llvm::StringRef path;
    bool isSystem;
  };

  FoundHeader open(llvm::StringRef folder, const Request& request);

  Environment& env_;
  llvm::SmallVector<Folder, 8> folders_;
  unsigned firstAngledFolder_;
  llvm::StringMap<Header*> byPath_; ///< Null where there is no file.
  llvm::DenseMap<llvm::sys::fs::UniqueID, Header*> byIdentity_;
};

} // namespace trefoil::c
