#include "driver/languages.h"

#include "c/language.h"
#include "kaleidoscope/language.h"
#include "scheme/language.h"

namespace trefoil {

llvm::ArrayRef<const Language*> languages() {
  // A new front end is added here, and its library to DEPENDS in CMakeLists.txt.
  static const std::vector<const Language*> All{&c::language(), &kaleidoscope::language(),
                                                &scheme::language()};
  return All;
}

const Language* languageNamed(llvm::StringRef name) {
  for (const Language* language : languages())
    if (language->name == name) return language;
  return nullptr;
}

SourceOptions optionsFor(const Language& language, SourceOptions options) {
  if (!llvm::is_contained(language.standards, options.standard)) options.standard.clear();
  return options;
}

const Stage* findStage(const Language& language, llvm::StringRef name) {
  const Stage* found = llvm::find_if(language.stages, [&](const Stage& stage) { return stage.name == name; });
  return found == language.stages.end() ? nullptr : found;
}

} // namespace trefoil
