// Checks an input, renders its diagnostics, and if it has no errors lowers it and verifies the IR.

#include "front_end.h"

#include "support/diagnostic_printer.h"
#include "support/workers.h"
#include "target/select_target.h"
#include "target/system_paths.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/FileSystem.h>

#include <csignal>
#include <fcntl.h>

namespace trefoil::fuzz {
namespace {

struct Subject {
  const Language* language = nullptr;
  std::vector<llvm::StringRef> standards;
  Target target;
  std::vector<std::string> readableFolders;
};
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): libFuzzer's callback takes no context.
Subject subject;

/// Inputs name files to include. They get only the system's headers and Scheme's libraries.
bool mayOpen(const char* path, int flags) {
  llvm::SmallString<128> real;
  return (flags & O_ACCMODE) == O_RDONLY && !llvm::sys::fs::real_path(path, real) &&
         llvm::sys::fs::is_regular_file(real) &&
         llvm::any_of(subject.readableFolders,
                      [&](llvm::StringRef folder) { return real.starts_with(folder); });
}

void allowReading(llvm::StringRef folder) {
  llvm::SmallString<128> real;
  if (!llvm::sys::fs::real_path(folder, real)) subject.readableFolders.push_back((real + "/").str());
}

void compile(llvm::StringRef text, uint8_t choices) {
  const CodeOptions code{.optimization = (choices & 1) != 0 ? OptimizationLevel::O2 : OptimizationLevel::O0,
                         .debugInfo = (choices & 2) != 0};
  WarningOptions warnings;
  if ((choices & 4) != 0) warnings.rules.push_back({"everything", WarningOptions::Request::Enable});
  const bool usesSlots = (choices & 8) != 0 && !code.isOptimizing();
  SourceOptions source;
  if (const size_t index = choices >> 4; index < subject.standards.size())
    source.standard = subject.standards[index];

  SourceManager sources;
  Diagnostics diagnostics(sources, warnings);
  StageTimes times;
  const Compilation compilation{subject.target, source, code, sources, diagnostics, times};
  llvm::LLVMContext context;
  const std::unique_ptr<Translator> translator = subject.language->makeTranslator(compilation);
  // With a folder in the name, an included "-" is not standard input.
  translator->check(sources.copy(("/nonexistent/input" + subject.language->extensions.front()).str(), text));
  if (!diagnostics.hasErrors()) {
    const std::unique_ptr<llvm::Module> module =
        translator->lower(context, usesSlots ? VariableStorage::StackSlots : VariableStorage::Ssa);
    if (!diagnostics.hasErrors() && llvm::verifyModule(*module, &llvm::errs())) std::abort();
  }
  for (const Diagnostic& diagnostic : diagnostics.take())
    renderDiagnostic(diagnostic, DiagnosticStyle::Plain);
}

/// libFuzzer notices a hang only if its alarm reaches the thread that runs the inputs.
void maskAlarm(int how) {
  sigset_t alarm;
  sigemptyset(&alarm);
  sigaddset(&alarm, SIGALRM);
  pthread_sigmask(how, &alarm, nullptr);
}

} // namespace

void chooseFrontEnd(const Language& language, llvm::ArrayRef<llvm::StringRef> standards) {
  subject = {&language, standards, llvm::cantFail(selectTarget({}))};
  for (const std::string& folder : subject.target.systemIncludeFolders) allowReading(folder);
  allowReading(runtimeFolder(subject.target.triple));
}

// NOLINTBEGIN(readability-identifier-naming): the sanitizers and the linker's --wrap fix these names.
extern "C" {
int __real_main(int argc, char** argv);
int __real_open(const char* path, int flags, ...);

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size != 0) compile({reinterpret_cast<const char*>(data), size - 1}, data[size - 1]);
  return 0;
}

/// All of libFuzzer runs on the stack that a front end needs, since making one for each input would be slow.
int __wrap_main(int argc, char** argv) {
  int status = 0;
  maskAlarm(SIG_BLOCK);
  TaskStack(Translator::RequiredStackSize).run([&] {
    maskAlarm(SIG_UNBLOCK);
    status = __real_main(argc, argv);
  });
  return status;
}

/// LLVM's allocators poison memory in their headers, which its uninstrumented libraries would never unpoison.
[[gnu::visibility("default")]] const char* __asan_default_options() {
  return "allow_user_poisoning=0:detect_stack_use_after_return=0:malloc_context_size=8";
}

/// Trefoil and LLVM open all files through this. libFuzzer's own go through stdio and streams.
int __wrap_open(const char* path, int flags, ...) {
  if (mayOpen(path, flags)) return __real_open(path, flags);
  errno = ENOENT;
  return -1;
}
}
// NOLINTEND(readability-identifier-naming)

} // namespace trefoil::fuzz
