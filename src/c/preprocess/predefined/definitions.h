#pragma once

// The predefined macros are those of clang, but for any that would announce what Trefoil lacks.

#include "c/environment.h"

#include <string>

namespace trefoil::c {

/// A text of #define lines.
class Definitions {
public:
  using Pieces = std::initializer_list<llvm::StringRef>;

  Definitions() { text.reserve(UsualSize); }

  void add(Pieces name, Pieces value) {
    text += "#define ";
    for (const llvm::StringRef piece : name) text += piece;
    text += ' ';
    for (const llvm::StringRef piece : value) text += piece;
    text += '\n';
  }
  void add(Pieces name, llvm::StringRef value) { add(name, Pieces{value}); }
  void add(llvm::StringRef name, llvm::StringRef value = "1") { add(Pieces{name}, Pieces{value}); }
  void addIf(bool condition, llvm::StringRef name, llvm::StringRef value = "1") {
    if (condition) add(name, value);
  }
  /// Defines each as 1.
  void addFlags(Pieces names) {
    for (const llvm::StringRef name : names) add(name);
  }

  std::string text;

private:
  static constexpr size_t UsualSize = 16384;
};

/// The sizes, limits and formats of the integer and floating types.
void defineTypes(Definitions& macros, const Environment& env);

/// The architecture and the features of the processor.
void defineProcessor(Definitions& macros, const Environment& env);

} // namespace trefoil::c
