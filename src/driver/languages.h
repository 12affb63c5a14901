#pragma once

#include "ir/language.h"

namespace trefoil {

/// Every front end.
llvm::ArrayRef<const Language*> languages();

/// Null if there is none.
const Language* languageNamed(llvm::StringRef name);

/// Without a -std= that is another language's.
SourceOptions optionsFor(const Language& language, SourceOptions options);

/// Null if the language has no such stage.
const Stage* findStage(const Language& language, llvm::StringRef name);

} // namespace trefoil
