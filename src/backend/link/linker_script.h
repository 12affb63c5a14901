#pragma once

#include <llvm/ADT/ArrayRef.h>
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

/// The file that the script at `scriptPath` means by `name`: beside it, in the working folder, or in
/// `folders`.
std::string findScriptInput(llvm::StringRef name, llvm::StringRef scriptPath,
                            llvm::ArrayRef<std::string> folders);

} // namespace trefoil
