#include "repl/commands.h"

#include "repl/messages.h"
#include "support/failure.h"
#include "support/nearest_name.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace trefoil::repl {
namespace {

using enum Command::Kind;
using prompt::View;

constexpr Command Commands[] = {
    {Inspect, ":ast", "NAME|CODE", "Show the tree", View::Tree},
    {Inspect, ":ir", "NAME|CODE", "Show LLVM IR as the front end makes it", View::Ir},
    {Inspect, ":opt", "NAME|CODE", "Show LLVM IR after the optimiser", View::OptimizedIr},
    {Inspect, ":asm", "NAME|CODE", "Show assembly", View::Assembly},
    {Time, ":time", "CODE", "Evaluate, and show what each stage took"},
    {Load, ":load", "FILE", "Evaluate a file"},
    {Save, ":save", "FILE", "Write all definitions to an object file"},
    {Help, ":help", "", "Show this list"},
    {Quit, ":quit", "", "End the session, as Ctrl-D does"},
};

std::string usageOf(const Command& command) {
  return command.name.str() + (command.operand.empty() ? "" : " ") + command.operand.str();
}

/// The names are so short that an abbreviation is a better guess than a misspelling.
llvm::StringRef nearestCommand(llvm::StringRef name) {
  for (const Command& command : Commands)
    if (command.name.starts_with(name)) return command.name;
  return nearestAmong(name, commandNames());
}

} // namespace

CommandLine splitCommand(llvm::StringRef input) {
  input = input.trim();
  // A colon that no letter follows may be an operator of the language.
  if (input.size() < 2 || input[0] != ':' || !llvm::isAlpha(input[1])) return {};
  CommandLine line{input.take_until(llvm::isSpace)};
  line.operand = input.drop_front(line.name.size()).ltrim();
  for (const Command& command : Commands)
    if (command.name == line.name) line.command = &command;
  return line;
}

llvm::Error checkCommand(const CommandLine& line) {
  if (!line.command) {
    const std::string advice = suggestion(nearestCommand(line.name));
    return failure(msg::UnknownPromptCommand, line.name, advice.empty() ? "; ':help' lists them" : advice);
  }
  if (line.operand.empty() != line.command->operand.empty())
    return failure(msg::WrongOperand, usageOf(*line.command));
  return llvm::Error::success();
}

std::vector<llvm::StringRef> commandNames() {
  std::vector<llvm::StringRef> names;
  for (const Command& command : Commands) names.push_back(command.name);
  return names;
}

std::string helpText() {
  std::string text;
  for (const Command& command : Commands)
    text += llvm::formatv("{0,-16}{1}\n", usageOf(command), command.summary);
  return text + "Tab completes a name, Ctrl-R searches the history, and Ctrl-C stops what is running.\n";
}

} // namespace trefoil::repl
