#pragma once

#include "support/diagnostic.h"
#include "support/location.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Compiler.h>

#include <concepts>
#include <memory>
#include <string>
#include <system_error>
#include <type_traits>
#include <vector>

namespace trefoil {

class SourceManager;
class WarningPolicy;

/// A message that Trefoil can give. `%0`, `%1` ... in the format stand for the arguments.
struct DiagnosticForm {
  Severity severity;
  const char* format;
  /// Lets -W options change the severity, of an error too. diagnostic_names.def lists the names.
  const char* option = "";
};
template <typename... Args> struct TypedDiagnostic : DiagnosticForm {};

// Each part declares its messages once with these, in a `messages.h`. A test checks that all are shown.
#define TREFOIL_ERROR(name, format, ...)                                                                     \
  inline constexpr ::trefoil::TypedDiagnostic<__VA_ARGS__> name {                                            \
    {                                                                                                        \
      ::trefoil::Severity::Error, format                                                                     \
    }                                                                                                        \
  }
#define TREFOIL_NOTE(name, format, ...)                                                                      \
  inline constexpr ::trefoil::TypedDiagnostic<__VA_ARGS__> name {                                            \
    {                                                                                                        \
      ::trefoil::Severity::Note, format                                                                      \
    }                                                                                                        \
  }
#define TREFOIL_WARNING(name, option, format, ...)                                                           \
  inline constexpr ::trefoil::TypedDiagnostic<__VA_ARGS__> name {                                            \
    {                                                                                                        \
      ::trefoil::Severity::Warning, format, option                                                           \
    }                                                                                                        \
  }
/// An error that -Wno-error=option turns into a warning.
#define TREFOIL_WAIVABLE_ERROR(name, option, format, ...)                                                    \
  inline constexpr ::trefoil::TypedDiagnostic<__VA_ARGS__> name {                                            \
    {                                                                                                        \
      ::trefoil::Severity::Error, format, option                                                             \
    }                                                                                                        \
  }

// A language makes its own types usable as arguments by overloading this.
inline std::string diagnosticText(llvm::StringRef text) { return text.str(); }
std::string diagnosticText(std::integral auto number) { return std::to_string(number); }
/// The system's description of `code`, in lower case like the rest of a message.
std::string diagnosticText(std::error_code code);

std::string formatMessage(const DiagnosticForm& form, llvm::ArrayRef<std::string> args);

/// What the -w and -W options ask for.
struct WarningOptions {
  enum class Request : uint8_t { Enable, Disable, AsError, NotAsError };
  struct Rule {
    std::string option;
    Request request;
  };

  bool silenced = false;
  bool asErrors = false;
  std::vector<Rule> rules; ///< In command-line order; a later rule wins.
};

/// Collects the diagnostics of one compilation. Reporting never stops it: go on with a harmless value.
class Diagnostics {
public:
  /// After this many errors further ones are dropped, and front ends stop early.
  static constexpr unsigned MaxErrors = 20;

  /// Adds to the diagnostic just reported. It does nothing if that one was dropped.
  class Builder {
  public:
    template <typename... Args>
    Builder note(Mark mark, const TypedDiagnostic<Args...>& form, std::type_identity_t<Args>... args) {
      if (owner_) owner_->addNote(mark, form, {diagnosticText(args)...});
      return *this;
    }
    Builder fix(llvm::StringRef replacement);
    /// Ends the headline with this text, in place of the name of any -W option.
    void endWith(llvm::StringRef text);
    explicit operator bool() const { return owner_ != nullptr; }
    /// For a place that has no Location: a whole file, or a line that one of LLVM's parsers read.
    Builder at(Place place);

  private:
    friend class Diagnostics;
    explicit Builder(Diagnostics* owner) : owner_(owner) {}
    Diagnostics* owner_;
  };

  Diagnostics(SourceManager& sources, const WarningOptions& options);
  ~Diagnostics();

  /// With an empty `mark` the message has no place.
  template <typename... Args>
  [[gnu::cold, gnu::noinline]] Builder report(Mark mark, const TypedDiagnostic<Args...>& form,
                                              std::type_identity_t<Args>... args) {
    return add(mark, form, {diagnosticText(args)...});
  }

  /// For messages that come ready-made from LLVM or the system.
  void add(Diagnostic diagnostic);

  /// Warns of each -W option that has an unknown name. One call serves a whole command.
  void reportUnknownOptions();
  /// Whether `form` is on anywhere in what has been read, so that looking for its cause is worth the time.
  bool mayReport(const DiagnosticForm& form) const;
  /// Whether a report of `form` at `location` would be shown.
  bool wouldReport(const DiagnosticForm& form, Location location) const;

  /// A rule from the source, which holds after those of the command line, from `pragma` to the enclosing pop.
  /// For a pragma that a macro made, the range is the whole of the macro's use.
  void addRule(WarningOptions::Rule rule, SourceRange pragma = {});
  void pushRules();
  /// False if there was no push.
  bool popRules(SourceRange pragma = {});

  /// While muted, reports are dropped: they would only be echoes of an error already given.
  void setMuted(bool muted) { muted_ = muted; }
  /// Drops all further reports, after an error that nothing sensible can follow.
  void giveUp() { gaveUp_ = true; }
  bool hasGivenUp() const { return gaveUp_; }
  bool hasErrors() const { return errorCount_ != 0; }
  /// Whether there are errors besides the warnings that count as errors.
  bool hasOwnErrors() const { return hasOwnErrors_; }
  /// Hands over what was reported, and starts afresh.
  std::vector<Diagnostic> take() {
    errorCount_ = 0;
    muted_ = gaveUp_ = hasOwnErrors_ = false;
    return std::exchange(reported_, {});
  }

private:
  Builder add(Mark mark, const DiagnosticForm& form, llvm::ArrayRef<std::string> args);
  void addNote(Mark mark, const DiagnosticForm& form, llvm::ArrayRef<std::string> args);
  void addMacroTrail(Diagnostic& diagnostic, Mark mark);
  std::optional<Place> placeOf(Mark mark);

  SourceManager& sources_;
  std::unique_ptr<WarningPolicy> policy_;
  std::vector<Diagnostic> reported_;
  unsigned errorCount_ = 0;
  bool hasOwnErrors_ = false;
  bool muted_ = false;
  bool gaveUp_ = false;
};

} // namespace trefoil
