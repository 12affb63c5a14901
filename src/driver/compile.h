#pragma once

#include "driver/inputs.h"

#include <llvm/ADT/SmallString.h>

namespace trefoil {

struct FileRead {
  llvm::sys::fs::UniqueID identity;
  std::string path;
};

/// What became of one source.
struct Compiled {
  llvm::SmallString<0> bytes; ///< Text or binary, as the goal has it. After an error, perhaps a part.
  std::string cDeclarations;  ///< For Request::header.
  bool succeeded = false;
  std::vector<Diagnostic> diagnostics;
  StageTimes times;
  std::vector<FileRead> filesRead; ///< The source and its headers.
};

/// Takes one source as far as the goal, or to an object if the goal lies beyond that. Needs a stack of
/// Translator::RequiredStackSize bytes. Calls on different threads share nothing.
Compiled compile(const Source& source, const Request& request, const Target& target, bool skipTeardown);

} // namespace trefoil
