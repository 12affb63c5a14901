#include "c/lower/builtins/features.h"

#include "c/check/builtins/messages.h"
#include "c/tree/x86_builtins.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {
namespace {

/// What a function says of itself comes before the target's list.
bool hasFeature(const FunctionLowering& state, llvm::StringRef feature) {
  const auto isAbout = [&](llvm::StringRef entry) { return entry.substr(1) == feature; };
  const llvm::StringRef own = state.builder.function().getFnAttribute("target-features").getValueAsString();
  for (const llvm::StringRef entry : llvm::split(own, ','))
    if (isAbout(entry)) return entry[0] == '+';
  const std::vector<std::string>& all = state.module.env.target.features;
  const auto found = llvm::find_if(all, isAbout);
  return found != all.end() && found->front() == '+';
}

void reportMissing(FunctionLowering& state, const CallExpr& call, llvm::StringRef feature) {
  state.module.env.diagnostics
      .report(call.callee->mark(), msg::MissingFeature, call.directCallee()->name, feature,
              state.function.name)
      .note({}, msg::EnableFeature, feature);
}

} // namespace

void requireFeatures(FunctionLowering& state, const CallExpr& call, llvm::StringRef features) {
  llvm::StringRef firstMissing;
  const auto isPresent = [&](llvm::StringRef feature) {
    const bool result = hasFeature(state, feature);
    if (!result && firstMissing.empty()) firstMissing = feature;
    return result;
  };
  if (!isMet(features, isPresent)) reportMissing(state, call, firstMissing);
}

void requireFeaturesOfInlined(FunctionLowering& state, const CallExpr& call, const Function& callee) {
  if (!state.module.env.target.triple.isX86()) return;
  const auto* function = llvm::dyn_cast<llvm::Function>(state.module.addressOf(callee));
  if (!function) return;
  // Those that the attribute names are tried first, as they make the better message.
  const llvm::StringRef named = callee.attributes.operands().target;
  const llvm::StringRef all = function->getFnAttribute("target-features").getValueAsString();
  llvm::StringRef missing;
  for (llvm::StringRef entry : llvm::split(all, ','))
    if (entry.consume_front("+") && !hasFeature(state, entry) &&
        (missing.empty() || llvm::is_contained(llvm::split(named, ','), entry)))
      missing = entry;
  if (!missing.empty()) reportMissing(state, call, missing);
}

} // namespace trefoil::c
