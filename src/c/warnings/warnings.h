#pragma once

// Looks in checked trees for code that is valid but probably wrong. Each warning is given only where clang
// gives it too, since projects are written to keep clang quiet, and many build with -Werror.

#include "c/tree/decl.h"

#include <memory>

namespace trefoil::c {

class Preprocessor;
class WarningContext;

class Warnings {
public:
  explicit Warnings(Preprocessor& preprocessor);
  ~Warnings();

  /// For a definition that no prototype came before.
  void noteLackOfPrototype(const Function& function);
  void inspect(const Function& function);
  /// For one at file scope, once it has its initializer.
  void inspect(const Variable& variable);
  void inspect(const TranslationUnit& unit);

private:
  std::unique_ptr<WarningContext> context_;
};

} // namespace trefoil::c
