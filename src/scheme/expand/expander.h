#pragma once

// Turns forms into the core language. This class looks at the head of a form and hands it on: to a macro
// (macros/), to the function for a built-in keyword (forms/), or to nobody if it is a call. After an error
// each of them goes on with a harmless value.

#include "scheme/expand/builder.h"
#include "scheme/expand/session.h"
#include "scheme/messages.h"

namespace trefoil::scheme {

/// A list that begins with a keyword, and has a number of operands that the keyword accepts.
struct Use {
  const Syntax& form;
  Keyword keyword;
  Forms operands;
};

class Expander {
public:
  /// The clauses of a conditional and the bindings of a let* count as a level each.
  static constexpr unsigned MaxNesting = 100'000;
  /// The work allowed for one top-level form. Looking at a node costs 1. A fuzzer often makes a macro that
  /// does not end, and would take minutes to reach the real limit.
  static constexpr size_t MaxWork = __has_feature(coverage_sanitizer) ? 500'000 : 200'000'000;
  static constexpr size_t NewNodeCost = 20;

  /// What it makes goes into `arena`: the core, and what the forms bind at `top`.
  Expander(Session& session, TopLevel& top, Arena& arena)
      : session(session), arena(arena), environment(top, arena) {}
  Expander(Session& session, TopLevel& top) : Expander(session, top, session.arena) {}

  const Expression* expand(const Syntax& written);
  llvm::SmallVector<const Expression*, 4> expandEach(Forms forms);
  const Expression* expandSequence(Forms forms, const Syntax& whole);

  /// Expands macros until the form is no use of one. Also gives the meaning of what it then begins with.
  std::pair<const Syntax*, Meaning> expandMacros(const Syntax& written);
  /// Reports a form that is no list, or has the wrong number of operands.
  std::optional<Use> parseUse(const Syntax& form, Keyword keyword);
  /// Null after an error.
  const Entry* findVariable(const Identifier& identifier);

  Builder at(const Syntax& form) const {
    return environment.top().isStandard ? Builder(arena, {})
                                        : Builder(arena, form.range.begin, form.expanded);
  }
  Variable* makeVariable(const Identifier& identifier, Variable::Storage storage = Variable::Storage::Local);
  /// A variable that no identifier can reach.
  Variable* makeTemporary(llvm::StringRef name);
  /// Adds to the innermost local scope, which must not have the identifier yet.
  void bindLocal(const Identifier& identifier, Meaning meaning, Origin origin = Origin::Definition);
  Variable* bindVariable(const Identifier& identifier);
  /// Pairs a variable with its value. A lambda takes the variable's name.
  Binding initialize(const Variable* variable, const Expression* value);
  const Expression* withName(const Expression* value, Name name);

  /// Adds a note about the macro that wrote the form, if one did.
  template <typename... Args>
  Diagnostics::Builder report(const Syntax& form, const TypedDiagnostic<Args...>& message,
                              std::type_identity_t<Args>... args) {
    return noteExpansion(session.diagnostics.report(form.range, message, args...), form);
  }
  // These return a value to go on with.
  const Expression* reportMalformed(const Syntax& form, Keyword keyword);
  const Expression* reportExpected(const Syntax& found, llvm::StringRef what);
  const Expression* reportMisplaced(const Syntax& form, Keyword keyword);

  void reportUnbound(const Identifier& identifier);
  void reportBoundTwice(const Identifier& identifier, SourceRange first);
  /// The elements of a proper list that has an acceptable length. Anything else is reported.
  std::optional<Forms> expectList(const Syntax& form, llvm::StringRef what, size_t fewest = 0,
                                  size_t most = SIZE_MAX);
  /// Null after an error.
  const Identifier* expectIdentifier(const Syntax& form);

  void resetWork() { work_ = macroUseCount_ = 0; }
  void addWork(size_t amount) { work_ += amount; }
  bool isOverworked() const { return work_ > MaxWork; }

  /// Counts levels of nesting while it lives. If it is false, a limit has been reported and all work ends.
  class Nesting {
  public:
    Nesting(Expander& expander, const Syntax& form, size_t levels = 1);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { expander_.nesting_ -= levels_; }
    explicit operator bool() const { return !expander_.session.diagnostics.hasGivenUp(); }

  private:
    Expander& expander_;
    size_t levels_;
  };

  Session& session;
  Arena& arena;
  Environment environment;
  /// Whether the form at hand may be evaluated later, and more than once.
  bool isInProcedure = false;
  Location latestPlace; ///< For the report of a crash.

private:
  const Expression* expandKeyword(const Syntax& form, Keyword keyword);
  const Expression* expandCall(const PairSyntax& form, Meaning head);
  const Expression* expandPrimitiveCall(const PairSyntax& form, Primitive primitive, Forms operands);
  const Entry* await(const Identifier& identifier);
  Diagnostics::Builder noteExpansion(Diagnostics::Builder diagnostic, const Syntax& form);
  void reportLimit(const Syntax& form);

  size_t nesting_ = 0;
  size_t work_ = 0;
  size_t macroUseCount_ = 0;
  const Identifier* lastMacroUse_ = nullptr;
};

} // namespace trefoil::scheme
