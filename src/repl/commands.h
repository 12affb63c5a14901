#pragma once

// The commands that begin with a colon.

#include "driver/prompt/prompt.h"

namespace trefoil::repl {

struct Command {
  enum class Kind : uint8_t { Inspect, Time, Load, Save, Help, Quit };

  Kind kind;
  llvm::StringRef name;
  llvm::StringRef operand; ///< As the help shows it. Empty if there is none.
  llvm::StringRef summary;
  prompt::View view = prompt::View::Tree; ///< For Kind::Inspect.

  bool takesCode() const { return kind == Kind::Inspect || kind == Kind::Time; }
};

/// An input taken apart.
struct CommandLine {
  llvm::StringRef name; ///< With its colon. Empty if the input is for the language.
  llvm::StringRef operand;
  const Command* command = nullptr; ///< Null if there is none of that name.
};

CommandLine splitCommand(llvm::StringRef input);
/// Fails if the command does not exist, or its operand is missing or unwanted.
llvm::Error checkCommand(const CommandLine& line);

std::vector<llvm::StringRef> commandNames();
std::string helpText();

} // namespace trefoil::repl
