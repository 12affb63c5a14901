// The process is about to end, so the handlers take the small risk of allocating. An alarm ends one that
// hangs.

#include "cli/sudden_ends.h"

#include "cli/messages.h"
#include "repl/messages.h"
#include "support/failure.h"
#include "support/output_file.h"
#include "support/workers.h"

#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/Signals.h>

#include <cstring>
#include <unistd.h>

namespace trefoil::cli {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal handler gets no context.
const ConsoleOptions* activeConsole = nullptr;

/// From the innermost out.
std::string activities() {
  std::string all;
  for (const auto* entry = static_cast<const llvm::PrettyStackTraceEntry*>(llvm::SavePrettyStackState());
       entry; entry = entry->getNextEntry()) {
    std::string text;
    llvm::raw_string_ostream out(text);
    entry->print(out);
    if (!text.empty()) all += ", " + llvm::StringRef(text).rtrim(".\n").str();
  }
  return all;
}

void onSignal(int signal, siginfo_t* details, void* /*context*/) {
  constexpr unsigned PatienceInSeconds = 2;
  alarm(PatienceInSeconds);
  removeScratchFolder();
  if (signal == SIGSEGV && isStackOverflow(details->si_addr)) {
    printDiagnostics(toDiagnostic(failure(msg::OutOfStack, activities())), *activeConsole);
    std::_Exit(1);
  }
  if (signal == SIGINT)
    printDiagnostics(toDiagnostic(failure(msg::Interrupted)), *activeConsole);
  else if (signal != SIGTERM && signal != SIGHUP && signal != SIGQUIT)
    printDiagnostics(toDiagnostic(failure(msg::InternalError, strsignal(signal), activities())),
                     *activeConsole);
  raise(signal);
}

void onLackOfMemory(void* line, const char* /*reason*/, bool /*isCrash*/) {
  llvm::sys::RunInterruptHandlers();
  printToStandardError(static_cast<const char*>(line));
  std::_Exit(1);
}

} // namespace

SuddenEnds::SuddenEnds(const ConsoleOptions& console) {
  activeConsole = &console;
  // Making a diagnostic would take memory.
  llvm::install_bad_alloc_error_handler(onLackOfMemory, const_cast<char*>("trefoil: error: out of memory\n"));
  struct sigaction action{};
  action.sa_sigaction = onSignal;
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_NODEFER | SA_SIGINFO | SA_ONSTACK);
  for (auto [signal, earlier] : llvm::zip(Signals, earlier_)) {
    sigaction(signal, &action, &earlier);
    // The shell ignores some for a job in the background, and a sanitizer has a better report.
    if (earlier.sa_handler != SIG_DFL) sigaction(signal, &earlier, nullptr);
  }
}

SuddenEnds::~SuddenEnds() {
  llvm::sys::unregisterHandlers();
  for (const auto [signal, earlier] : llvm::zip(Signals, earlier_)) sigaction(signal, &earlier, nullptr);
  llvm::remove_bad_alloc_error_handler();
}

} // namespace trefoil::cli
