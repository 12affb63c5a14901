#pragma once

#include "driver/inputs.h"

#include <llvm/ADT/SmallString.h>

namespace trefoil {

class Resources;

struct FileRead {
  llvm::sys::fs::UniqueID identity;
  std::string path;
  bool isSystem = false;
};

/// What became of one source.
struct Compiled {
  enum class Form : uint8_t {
    Final,
    Bitcode, ///< It waits to be joined with others.
    Joined,  ///< Its code is in the object of another.
  };

  Form form = Form::Final;
  llvm::SmallString<0> bytes; ///< Text or binary, as the goal has it. After an error, perhaps a part.
  std::string companions;     ///< Words to follow the source's name, if others are in its object.
  std::string cDeclarations;  ///< For Request::header.
  bool succeeded = false;
  std::vector<Diagnostic> diagnostics;
  StageTimes times;
  std::vector<FileRead> filesRead; ///< The source and its headers.
};

struct CompileOptions {
  bool skipTeardown = false;
  bool mayBeJoined = false;
  Resources* resources = nullptr; ///< With none, there is one thread and no cache.
};

/// Takes one source as far as the goal, or to an object if the goal lies beyond that. Needs the stack that
/// a Translator does. Calls on different threads share only the Resources.
Compiled compile(const Source& source, const Request& request, const Target& target,
                 const CompileOptions& options);

} // namespace trefoil
