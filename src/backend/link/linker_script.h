#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace trefoil {

/// Some libraries, such as libc.so, are a few lines of linker script that name the real ones.
struct LinkerScript {
  struct Input {
    llvm::StringRef name; ///< A file, or a word that begins with `-l`.
    bool isAsNeeded;
  };

  explicit LinkerScript(llvm::StringRef text);

  llvm::SmallVector<Input> inputs; ///< Those of its INPUT and GROUP commands.
  bool isGroup = false;
  bool doesMore = false; ///< It has commands that do something else.
};

} // namespace trefoil
