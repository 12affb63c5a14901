#include "repl/repl.h"

#include "repl/commands.h"
#include "repl/guard.h"
#include "repl/line_reader.h"
#include "repl/messages.h"
#include "repl/standard_streams.h"
#include "support/failure.h"
#include "support/messages.h"
#include "support/workers.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Signals.h>

#include <unistd.h>

namespace trefoil::repl {
namespace {

/// A file's name may be in quotes, or begin with `~`.
std::string pathIn(llvm::StringRef operand) {
  if (operand.size() > 2 && operand.front() == operand.back() &&
      (operand.front() == '"' || operand.front() == '\''))
    return operand.drop_front().drop_back().str();
  llvm::SmallString<128> path;
  llvm::sys::fs::expand_tilde(operand, path);
  return path.str().str();
}

/// Follows a long input line by line, so that the whole is not looked at again after each.
class OpenBrackets {
public:
  bool areLeftIn(llvm::StringRef input, prompt::Prompt& prompt) {
    // What people type is checked in full, so that a mistake ends it at once.
    constexpr size_t LongestTyped = 4096;
    if (input.size() <= LongestTyped) return false;
    const std::optional<int> opened = prompt.bracketsOpenedBy(input.drop_front(seen_));
    if (!opened) return count_ > 0;
    seen_ = input.size();
    return (count_ += *opened) > 0;
  }

private:
  size_t seen_ = 0;
  int64_t count_ = 0;
};

class Session final : public prompt::Host {
public:
  Session(const Request& request, const Console& console)
      : request_(request), console_(console), diagnostics_(noSources_, request.warnings) {}

  Status hold(llvm::StringRef language) {
    if (llvm::Error error = prompt::Prompt::create(language, request_, *this).moveInto(prompt_)) {
      report(toDiagnostic(std::move(error)));
      return Status::WrongCall;
    }
    if (!prompt_->start()) return Status::FaultInInput;
    guard::install();
    // An empty input compiles what -include has defined.
    prompt_->evaluate({"", 1});
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) openEditor(language);
    while (!hasEnded_) carryOut(readInput());
    // At a terminal the user has seen each error, and dealt with it.
    const bool failed = hasFailed_ && !isatty(STDIN_FILENO);
    std::exit(static_cast<int>(failed ? Status::FaultInInput : Status::Success));
  }

  prompt::Exits exits() const override { return guard::exits(); }

  llvm::Error run(llvm::function_ref<void()> code) override {
    llvm::Error stopped = guard::run(code);
    stopped = llvm::joinErrors(std::move(stopped), flushOutput());
    if (stopped) reader_->leaveUnfinishedLine();
    return stopped;
  }

  void runManaged(llvm::function_ref<bool()> code, volatile uint8_t& stopRequest) override {
    bool isFinished = false;
    guard::forwardInterrupts(stopRequest, [&] { isFinished = code(); });
    hasFailed_ |= !isFinished;
    if (llvm::Error error = flushOutput()) report(toDiagnostic(std::move(error)));
  }

  void report(llvm::ArrayRef<Diagnostic> diagnostics) override {
    for (const Diagnostic& diagnostic : diagnostics) hasFailed_ |= diagnostic.severity == Severity::Error;
    console_.printDiagnostics(diagnostics);
  }

private:
  void print(llvm::StringRef text) { hasFailed_ |= !console_.printOutput(text); }

  llvm::Error flushOutput() {
    if (std::fflush(nullptr) == 0) return llvm::Error::success();
    const std::error_code error = llvm::errnoAsErrorCode();
    if (!std::ferror(standardStream("stdout"))) return failure(msg::CannotFlush, error);
    std::clearerr(standardStream("stdout"));
    // Nobody is left to read the answers.
    hasEnded_ |= error == std::errc::broken_pipe;
    return failure(msg::CannotWrite, "<stdout>", error);
  }

  void openEditor(llvm::StringRef language) {
    print("Trefoil. Type :help for the commands, and Ctrl-D to end.\n");
    const auto completer = [this](llvm::StringRef line) { return complete(line); };
    if (llvm::Error error = makeLineEditor(language, completer, diagnostics_).moveInto(reader_))
      diagnostics_.report({}, msg::NoLineEditor, llvm::toString(std::move(error)));
    report(diagnostics_.take());
  }

  Completions complete(llvm::StringRef line) {
    line = line.ltrim();
    const auto isPartOfName = [this](char byte) { return prompt_->isPartOfName(byte); };
    const size_t start = llvm::find_if_not(llvm::reverse(line), isPartOfName).base() - line.begin();
    const bool isCommand = line.starts_with(':') && start <= 1;
    if (!isCommand) return {line.substr(start), prompt_->complete(line.substr(start))};
    Completions found{line};
    for (const llvm::StringRef name : commandNames())
      if (name.starts_with(line)) found.choices.push_back(name.str());
    return found;
  }

  bool isComplete(llvm::StringRef input) {
    const CommandLine line = splitCommand(input);
    if (line.name.empty()) return prompt_->isComplete(input);
    return !line.command || !line.command->takesCode() || line.operand.empty() ||
           prompt_->isDefined(line.operand) || prompt_->isComplete(line.operand);
  }

  /// Joins lines until they make a whole. The last input is what there is.
  std::string readInput() {
    std::string input;
    OpenBrackets brackets;
    do {
      const Line line = reader_->read(/*continues=*/!input.empty());
      if (line.kind == Line::Kind::Dropped) return "";
      hasEnded_ = line.kind == Line::Kind::End;
      if (line.error) report(toDiagnostic(failure(msg::CannotRead, prompt::Typed::Path, line.error)));
      input += line.text;
    } while (!hasEnded_ && (brackets.areLeftIn(input, *prompt_) || !isComplete(input)));
    return input;
  }

  void carryOut(llvm::StringRef input) {
    const uint32_t firstLine = std::exchange(nextLine_, nextLine_ + input.count('\n'));
    if (input.trim().empty()) return;
    reader_->remember(input);
    report(diagnostics_.take());

    const CommandLine line = splitCommand(input);
    if (line.name.empty()) return evaluate({input, firstLine}, console_.timesEveryInput);
    if (llvm::Error error = checkCommand(line)) return report(toDiagnostic(std::move(error)));
    // Blanks in place of the command's name keep the columns right.
    std::string code = input.str();
    std::fill_n(code.begin() + (line.name.begin() - input.begin()), line.name.size(), ' ');
    switch (line.command->kind) {
    case Command::Kind::Inspect: return print(prompt_->inspect(line.command->view, {code, firstLine}));
    case Command::Kind::Time: return evaluate({code, firstLine}, /*isTimed=*/true);
    case Command::Kind::Load: return prompt_->load(pathIn(line.operand));
    case Command::Kind::Save:
      prompt_->save(pathIn(line.operand));
      // LLVM has put handlers of its own in place of the program's, to remove a half-written file.
      return llvm::sys::unregisterHandlers();
    case Command::Kind::Help: return print(helpText());
    case Command::Kind::Quit: hasEnded_ = true;
    }
  }

  void evaluate(prompt::Typed input, bool isTimed) {
    prompt_->takeTimes();
    const auto start = std::chrono::steady_clock::now();
    prompt_->evaluate(input);
    if (!isTimed) return;
    StageTimes times = prompt_->takeTimes();
    times["total"] = std::chrono::steady_clock::now() - start;
    console_.printTimes(times);
  }

  const Request& request_;
  const Console& console_;
  SourceManager noSources_;
  Diagnostics diagnostics_;
  std::unique_ptr<prompt::Prompt> prompt_;
  std::unique_ptr<LineReader> reader_ = makePipeReader();
  uint32_t nextLine_ = 1;
  bool hasFailed_ = false;
  bool hasEnded_ = false;
};

} // namespace

Status run(llvm::StringRef language, const Request& request, const Console& console) {
  Status status = Status::FaultInInput;
  guard::deferInterrupts();
  if (llvm::Error error = runJobs(1, Translator::RequiredStackSize,
                                  [&](size_t) { status = Session(request, console).hold(language); }))
    console.printDiagnostics(toDiagnostic(std::move(error)));
  return status;
}

} // namespace trefoil::repl
