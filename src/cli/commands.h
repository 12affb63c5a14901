#pragma once

// The commands and the stages of `show`, for the parser and the help text.

#include "driver/request.h"

namespace trefoil::cli {

struct Command {
  enum class Kind : uint8_t { Run, Build, Check, Show, Explore, Repl, Cc, Cache };

  Kind kind;
  llvm::StringRef name;
  llvm::StringRef operands;
  llvm::StringRef summary;
  Goal goal; ///< Unless an option or a stage sets another.
  OptimizationLevel optimization;
};

struct ShownStage {
  llvm::StringRef name;
  llvm::StringRef summary;
  Goal goal;
  OptimizationLevel optimization = OptimizationLevel::O0; ///< Unless -O sets another.
};

llvm::ArrayRef<Command> commands();

/// Those of every front end, then those that all languages share.
std::vector<ShownStage> shownStages(bool includesInternal = false);

} // namespace trefoil::cli
