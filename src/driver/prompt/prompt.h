#pragma once

#include "driver/prompt/host.h"
#include "driver/request.h"

namespace trefoil::prompt {

enum class View : uint8_t { Tree, Ir, OptimizedIr, Assembly };

/// Text that the user typed.
struct Typed {
  static constexpr llvm::StringLiteral Path = "<stdin>";

  llvm::StringRef text;
  uint32_t firstLine; ///< Counted over the whole session.

  SourceText copyTo(SourceManager& sources) const {
    return {Path, sources.arena().copyText(text), {0, 0}, firstLine};
  }
};

/// The engine of the REPL, for Scheme and for any language that has a Dialogue. It prints nothing:
/// diagnostics go to the host as they arise. Use it on a stack of Translator::RequiredStackSize bytes.
class Prompt {
public:
  /// Fails if the request makes no sense. Its inputs are libraries and objects. `host` must outlive the
  /// prompt, and once code has run the prompt must last until the process ends.
  static llvm::Expected<std::unique_ptr<Prompt>> create(llvm::StringRef language, const Request& request,
                                                        Host& host);
  virtual ~Prompt() = default;

  /// Loads the libraries and starts the front end, and runs nothing. Unless that succeeds, nothing else may
  /// be called.
  virtual bool start() = 0;

  /// False if the next line belongs to the text.
  virtual bool isComplete(llvm::StringRef text) = 0;
  /// As for a Dialogue.
  virtual std::optional<int> bracketsOpenedBy(llvm::StringRef lines) = 0;
  virtual bool isDefined(llvm::StringRef name) = 0;
  virtual bool isPartOfName(char byte) const = 0;
  /// The names that begin with `prefix`, in any order.
  virtual std::vector<std::string> complete(llvm::StringRef prefix) = 0;

  /// Compiles and runs each item in turn. An item with an error is undone. One that is stopped as it runs
  /// keeps its definitions, and those after it are skipped.
  virtual void evaluate(Typed input) = 0;
  virtual void load(llvm::StringRef path) = 0;
  /// Shows a definition, given its name, or else what the text compiles to. Runs and keeps nothing.
  virtual std::string inspect(View view, Typed subject) = 0;
  /// Writes all definitions to an object file.
  virtual void save(llvm::StringRef path) = 0;

  /// What the stages took since the last call.
  virtual StageTimes takeTimes() = 0;
};

} // namespace trefoil::prompt
