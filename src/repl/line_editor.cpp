#include "repl/guard.h"
#include "repl/history.h"
#include "repl/line_reader.h"
#include "support/output_file.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>

#include <clocale>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

namespace trefoil::repl {
namespace {

constexpr size_t MaxListedChoices = 100;

void show(llvm::StringRef text) { std::ignore = writeAll(STDOUT_FILENO, text); }

bool isInputWaiting() {
  int count = 0;
  return ioctl(STDIN_FILENO, FIONREAD, &count) == 0 && count > 0;
}

/// Until libedit restores the terminal, Ctrl-C is a key like any other. A signal could slip in between
/// the prompt and the wait for a key.
void readInterruptAsKey() {
  termios mode{};
  if (tcgetattr(STDIN_FILENO, &mode) != 0) return;
  mode.c_cc[VINTR] = _POSIX_VDISABLE;
  tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

/// `choices` is sorted.
std::string commonPrefix(llvm::ArrayRef<std::string> choices) {
  const std::string& first = choices.front();
  return {first.begin(), std::ranges::mismatch(first, choices.back()).in1};
}

std::string listOf(llvm::ArrayRef<std::string> choices) {
  std::string list = "\n" + llvm::join(choices.take_front(MaxListedChoices), "  ");
  if (choices.size() > MaxListedChoices)
    list += "  and " + std::to_string(choices.size() - MaxListedChoices) + " more";
  return list + "\n";
}

class LineEditor final : public LineReader {
public:
  LineEditor(const Libedit& libedit, llvm::StringRef language, Completer completer, Diagnostics& diagnostics)
      : libedit_(libedit), firstPrompt_(language.str() + "> "),
        laterPrompt_(std::string(language.size(), '.') + "> "), completer_(std::move(completer)) {
    const auto inUtf8 = useUtf8();
    history_.emplace(libedit_, language, diagnostics);
    // Streams of its own keep the editor from changing the state of the program's.
    FILE* output = fdopen(STDOUT_FILENO, "w");
    editor_ = libedit_.init("trefoil", fdopen(STDIN_FILENO, "r"), output, output);
    configure();
  }

  Line read(bool continues) override {
    const auto inUtf8 = useUtf8();
    prompt_ = continues ? laterPrompt_ : firstPrompt_;
    isDropped_ = false;
    guard::takeInterrupt();
    if (!continues) leaveUnfinishedLine();
    libedit_.set(editor_, EL_PREP_TERM, 1);
    readInterruptAsKey();
    int count = 0;
    const char* text = libedit_.readLine(editor_, &count);
    libedit_.set(editor_, EL_PREP_TERM, 0);
    if (guard::takeInterrupt() || isDropped_) {
      show("^C\n");
      return {Line::Kind::Dropped};
    }
    if (text) return {Line::Kind::Text, text};
    show("\n");
    return {Line::Kind::End};
  }

  void remember(llvm::StringRef input) override {
    const auto inUtf8 = useUtf8();
    history_->add(input.rtrim().str());
  }

  /// The spaces wrap unless they begin in the first column.
  void leaveUnfinishedLine() override {
    winsize size{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && llvm::StringRef(std::getenv("TERM")) != "dumb")
      show(std::string(size.ws_col, ' ') + '\r');
  }

private:
  /// Source is UTF-8 whatever the user's locale, and the program's locale must stay what it has set.
  llvm::scope_exit<std::function<void()>> useUtf8() const {
    return llvm::scope_exit<std::function<void()>>([previous = uselocale(utf8_)] { uselocale(previous); });
  }

  static LineEditor& owner(EditLine* editor) {
    void* owner = nullptr;
    llvm::cantFail(Libedit::load()).get(editor, EL_CLIENTDATA, &owner);
    return *static_cast<LineEditor*>(owner);
  }

  static char* onPrompt(EditLine* editor) { return owner(editor).prompt_.data(); }
  static unsigned char onTab(EditLine* editor, int /*key*/) { return owner(editor).complete(); }
  static unsigned char onInterrupt(EditLine* editor, int /*key*/) {
    owner(editor).isDropped_ = true;
    return CC_EOF;
  }

  void configure() {
    libedit_.set(editor_, EL_CLIENTDATA, this);
    libedit_.set(editor_, EL_EDITOR, "emacs");
    libedit_.set(editor_, EL_SIGNAL, 1);
    libedit_.set(editor_, EL_PROMPT, onPrompt);
    libedit_.set(editor_, EL_HIST, libedit_.history, history_->entries());
    libedit_.set(editor_, EL_ADDFN, "trefoil-complete", "Complete a name", onTab);
    libedit_.set(editor_, EL_ADDFN, "trefoil-drop", "Drop the input", onInterrupt);
    bind("^R", "em-inc-search-prev");
    bind("^W", "ed-delete-prev-word");
    bind("\\e[3~", "ed-delete-next-char");
    libedit_.source(editor_, nullptr);
    // These come after ~/.editrc, where a choice of vi's keys resets all bindings.
    bind("^I", "trefoil-complete");
    bind("^C", "trefoil-drop");
  }

  void bind(const char* key, const char* function) { libedit_.set(editor_, EL_BIND, key, function, nullptr); }

  unsigned char insert(const std::string& text) {
    return libedit_.insert(editor_, text.c_str()) == 0 ? CC_REFRESH : CC_ERROR;
  }

  unsigned char complete() {
    // More input right behind a tab means that it was pasted.
    if (isInputWaiting()) return insert("\t");
    const LineInfo& line = *libedit_.line(editor_);
    const llvm::StringRef before(line.buffer, line.cursor - line.buffer);
    if (before.trim().empty()) return insert("  ");

    auto [word, choices] = completer_(before);
    if (choices.empty()) return CC_ERROR;
    llvm::sort(choices);
    choices.erase(llvm::unique(choices), choices.end());
    if (const std::string common = commonPrefix(choices); common.size() > word.size())
      return insert(common.substr(word.size()));
    if (choices.size() == 1) return CC_NORM;
    show(listOf(choices));
    return CC_REDISPLAY;
  }

  const Libedit& libedit_;
  const std::string firstPrompt_;
  const std::string laterPrompt_;
  Completer completer_;
  locale_t utf8_ = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  std::optional<SavedHistory> history_;
  EditLine* editor_ = nullptr; ///< Lasts as long as the process.
  std::string prompt_;
  bool isDropped_ = false;
};

} // namespace

llvm::Expected<std::unique_ptr<LineReader>> makeLineEditor(llvm::StringRef language, Completer completer,
                                                           Diagnostics& diagnostics) {
  llvm::Expected<const Libedit&> libedit = Libedit::load();
  if (!libedit) return libedit.takeError();
  return std::make_unique<LineEditor>(*libedit, language, std::move(completer), diagnostics);
}

} // namespace trefoil::repl
