#pragma once

#include "driver/request.h"

namespace trefoil {

/// An input that has to be compiled.
struct Source {
  enum class Kind : uint8_t { FrontEnd, Ir, Assembly };

  Kind kind;
  const Input* input;
  /// For Kind::FrontEnd, and for assembly that goes through this language's preprocessor.
  const Language* language = nullptr;
  bool isHeader = false;
  bool isPreprocessed = false;
};

/// Picks out the inputs that are not for the linker, in order. Fails if the request makes no sense for them.
llvm::Expected<std::vector<Source>> findSources(const Request& request);

/// The values that -x may have.
std::vector<llvm::StringRef> languageNames();

} // namespace trefoil
