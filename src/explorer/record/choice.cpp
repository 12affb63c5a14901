#include "explorer/record/choice.h"

#include "explorer/messages.h"
#include "support/failure.h"
#include "support/nearest_name.h"

namespace trefoil::explorer {

FunctionChoice::FunctionChoice(Subject& subject)
    : name_(subject.request.function), path_(subject.map.text().path),
      checked_(subject.watch(subject.requestFor(Goal::Check))) {
  for (const Definition& definition : checked_.definitions)
    if (definition.name == name_ || definition.symbol == name_) chosen_.push_back(&definition);
}

bool FunctionChoice::hasSymbol(llvm::StringRef symbol) const {
  if (chosen_.empty()) return isVariantOf(symbol, name_);
  return llvm::any_of(chosen_, [&](const Definition* chosen) { return isVariantOf(symbol, chosen->symbol); });
}

bool FunctionChoice::hasText(const Spot& spot) const {
  return llvm::any_of(chosen_, [&](const Definition* chosen) { return chosen->contains(spot); });
}

llvm::Error FunctionChoice::explainAbsence() const {
  if (isInSource()) return failure(msg::FunctionIsGone, name_);
  NearestName nearest(name_);
  for (const Definition& definition : checked_.definitions) nearest.consider(definition.name);
  return failure(msg::NoSuchFunction, path_, name_, suggestion(nearest.best()));
}

} // namespace trefoil::explorer
