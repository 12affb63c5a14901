#pragma once

// A program's dealings with other languages: `(import (c "file"))`, the uses of what that provides, and
// `c-export`.

#include "scheme/foreign/definitions.h"

#include <llvm/ADT/StringSet.h>

#include <map>

namespace trefoil::scheme {

class ForeignImports final : public ForeignHost {
public:
  ForeignImports(Session& session, foreign::Importer* importer)
      : session_(session), importer_(importer), definitions_(session) {}

  /// Whether the name of a library is a language and a string.
  static bool isForeign(const Syntax& libraryName);
  /// Null after an error.
  Library* require(Expander& expander, const Syntax& libraryName);

  const Expression* reference(Expander& expander, const Identifier& name, Variable& variable,
                              bool isCalled) override;
  const Expression* assignment(Expander& expander, const Identifier& name, Variable& variable,
                               const Expression* value) override;
  const Expression* exportToC(Expander& expander, const Syntax& function,
                              const Expression* procedure) override;

  /// They go before all others.
  llvm::ArrayRef<Binding> forms() const { return forms_; }
  /// Null if the program has nothing to do with other languages.
  const ForeignUses* uses() const { return forms_.empty() ? nullptr : &definitions_.uses; }
  void printCDeclarations(llvm::raw_ostream& out) const;

private:
  /// What a variable has turned out to be.
  struct Resolved {
    Variable* variable;
    foreign::Declaration declaration; ///< Of any role but Declared, only the identity and the type.
    bool isDefined = false;
    bool isUsedAsValue = false;
  };

  foreign::Source* open(Expander& expander, const Syntax& form, foreign::Request request);
  /// Null after an error.
  Resolved* resolve(Expander& expander, const Identifier& name, Variable& variable);
  std::optional<foreign::Declaration> declare(Expander& expander, const StringSyntax& prototype);
  std::string pathOf(const Syntax& form) const;

  Session& session_;
  foreign::Importer* const importer_;
  ForeignDefinitions definitions_;
  std::map<const foreign::Source*, Library> libraries_;
  llvm::DenseSet<const foreign::Source*> faulty_;
  std::map<const Variable*, Resolved> resolved_;
  std::vector<Binding> forms_;
  /// For each file of Scheme, the directives that include the headers which it has imported.
  std::map<std::string, std::string> inclusions_;
  std::map<std::string, std::string> prototypes_; ///< Those that each file exports.
  llvm::StringSet<> exported_;
};

} // namespace trefoil::scheme
