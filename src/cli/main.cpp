#include "cli/cache_command.h"
#include "cli/command_line.h"
#include "cli/messages.h"
#include "cli/progress.h"
#include "cli/sudden_ends.h"
#include "driver/driver.h"
#include "explorer/explorer.h"
#include "repl/repl.h"
#include "support/failure.h"

#include <llvm/Support/ErrorHandling.h>

#include <cstdlib>

namespace trefoil::cli {
namespace {

/// Under the sanitizers everything is freed, so that leaks show.
constexpr bool SkipTeardown = !LLVM_ADDRESS_SANITIZER_BUILD;

/// LLVM has no way back from some faults, such as an intrinsic that the processor lacks.
[[noreturn]] void onFatalError(void* console, const char* reason, bool /*isCrash*/) {
  printDiagnostics(toDiagnostic(failure(msg::LlvmGaveUp, llvm::StringRef(reason).split('\n').first)),
                   *static_cast<const ConsoleOptions*>(console));
  std::_Exit(static_cast<int>(Status::FaultInInput));
}

/// From here on the process is the program's, and ends as it would have it.
[[noreturn]] void runProgram(Outcome& outcome, std::vector<std::string>& arguments) {
  std::vector<char*> pointers;
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  const int count = static_cast<int>(arguments.size());
  outcome.jit->start(count, pointers.data());
  std::exit(Jit::call(outcome.main, count, pointers.data()));
}

Outcome timedDrive(Request& request, const ConsoleOptions& console) {
  const SuddenEnds suddenEnds(console);
  ProgressLine progress;
  if (request.code.isOptimizing() && !console.json && ProgressLine::isWanted())
    request.resources.onProgress = [&](size_t done, size_t total) { progress.update(done, total); };
  const auto start = std::chrono::steady_clock::now();
  Outcome outcome = drive(request, explorer::isNeededFor(request) ? explorer::compile : nullptr);
  outcome.times["total"] = std::chrono::steady_clock::now() - start;
  return outcome;
}

Status print(llvm::StringRef output, const ConsoleOptions& console) {
  return printOutput(output, console) ? Status::Success : Status::FaultInInput;
}

Status runRepl(const Invocation& invocation) {
  const ConsoleOptions& console = invocation.console;
  return repl::run(invocation.replLanguage.value_or(repl::DefaultLanguage.str()), invocation.request,
                   {[&](llvm::ArrayRef<Diagnostic> diagnostics) { printDiagnostics(diagnostics, console); },
                    [&](const StageTimes& times) { printTimes(times, console); },
                    [&](llvm::StringRef bytes) { return printOutput(bytes, console); }, console.showTimes});
}

Status execute(Invocation& invocation) {
  ConsoleOptions& console = invocation.console;
  printToStandardError(invocation.banner);
  if (invocation.action == Invocation::Action::Print) return print(invocation.answer, console);
  if (const bool clears = invocation.action == Invocation::Action::ClearCache;
      clears || invocation.action == Invocation::Action::ShowCache)
    return manageCache(clears, invocation.request.resources, console);

  const llvm::ScopedFatalErrorHandler handler(onFatalError, &console);
  if (invocation.action == Invocation::Action::Repl) return runRepl(invocation);
  invocation.request.skipTeardown = SkipTeardown;
  Outcome outcome = timedDrive(invocation.request, console);
  printToStandardError(outcome.log);
  printDiagnostics(outcome.diagnostics, console);
  const Status printed = print(outcome.standardOutput, console);
  if (console.showTimes) printTimes(outcome.times, console);
  if (outcome.main) runProgram(outcome, invocation.programArguments);
  return std::max(outcome.status, printed);
}

Status run(llvm::ArrayRef<const char*> words) {
  Invocation invocation;
  llvm::Error error = parseCommandLine(words, invocation);
  if (!error) return execute(invocation);
  printDiagnostics(toDiagnostic(std::move(error)), invocation.console);
  return Status::WrongCall;
}

} // namespace
} // namespace trefoil::cli

int main(int count, const char** words) {
  const int status = static_cast<int>(trefoil::cli::run({words, words + count}));
  // Nothing is buffered, and LLVM has thousands of static objects to destroy.
  if (trefoil::cli::SkipTeardown) std::_Exit(status);
  return status;
}
