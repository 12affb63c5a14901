#pragma once

#include "ir/language.h"

namespace trefoil {

/// Every front end.
llvm::ArrayRef<const Language*> languages();

/// Null if the language has no such stage.
const Stage* findStage(const Language& language, llvm::StringRef name);

} // namespace trefoil
