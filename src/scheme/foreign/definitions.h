#pragma once

// Writes the core language for what a program uses of other languages.

#include "scheme/foreign/names.h"
#include "scheme/tree/foreign_uses.h"

namespace trefoil::scheme {

class ForeignDefinitions {
public:
  explicit ForeignDefinitions(Session& session) : session_(session) {}

  /// A name of Role::Declared needs its `declaration`, and no other has one.
  const Expression* procedure(const ForeignName& name, const foreign::Declaration* declaration);
  const Expression* type(const Builder& build, const foreign::Type& type, llvm::StringRef exportedAs = "");
  const Expression* constant(const Builder& build, const foreign::Declaration& declaration);
  /// A pointer to the variable.
  const Expression* address(const Builder& build, const foreign::Declaration& declaration);

  static const Expression* runtime(const Builder& build, llvm::StringRef function, Expressions operands);

  ForeignUses uses;

private:
  const Expression* indexOf(const Builder& build, const foreign::Declaration& declaration);
  const Variable* parameter(llvm::StringRef name);
  const Expression* function(const foreign::Declaration& declaration);
  const Expression* constructor(const foreign::Type& record);
  /// Reads the field, or with a `value` writes it.
  const Expression* access(const foreign::Type& record, const foreign::Field& field, const Variable* object,
                           const Variable* value = nullptr);
  const Expression* integer(const Builder& build, const llvm::APSInt& number);

  Session& session_;
  /// Without a location, a procedure counts as the library's, and errors are reported under its name.
  const Builder build_{session_.arena, Location()};
  llvm::DenseMap<const foreign::Type*, size_t> typeIndices_;
};

} // namespace trefoil::scheme
