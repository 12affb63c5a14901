#include "c/lower/function_target.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/TargetParser/AArch64TargetParser.h>
#include <llvm/TargetParser/X86TargetParser.h>

namespace trefoil::c {
namespace {

using Features = llvm::StringMap<bool>;

constexpr llvm::StringRef X86Features[] = {
#define X86_FEATURE(id, name) name,
#include <llvm/TargetParser/X86TargetParser.def>
};

void setX86Feature(Features& features, llvm::StringRef name, bool isOn) {
  features[name] = isOn;
  llvm::X86::updateImpliedFeatures(name, isOn, features);
}

bool applyX86Item(llvm::StringRef item, Target& target, Features& features) {
  if (item.consume_front("arch=")) {
    if (llvm::X86::parseArchX86(item, /*Only64Bit=*/true) == llvm::X86::CK_None) return false;
    target.tuneCpu = target.cpu = item.str();
    llvm::SmallVector<llvm::StringRef, 64> names;
    llvm::X86::getFeaturesForCPU(item, names);
    names.push_back("sse2"); // LLVM's list for the baseline leaves it out.
    for (const llvm::StringRef name : names) setX86Feature(features, name, true);
    return true;
  }
  if (item.consume_front("tune=")) {
    target.tuneCpu = item.str();
    return item == "generic" || llvm::X86::parseTuneCPU(item) != llvm::X86::CK_None;
  }
  const bool isOn = !item.consume_front("no-");
  if (item == "sse4") item = isOn ? "sse4.2" : "sse4.1";
  if (!llvm::is_contained(X86Features, item)) return item == "fpmath=sse";
  setX86Feature(features, item, isOn);
  return true;
}

/// What every compiler takes to come with another feature, though LLVM's tables do not say so.
void addX86Companions(Features& features, llvm::StringRef list) {
  for (const auto& [name, companion] : {std::pair{"sse4.2", "popcnt"}, {"sse4.2", "crc32"}, {"avx", "xsave"}})
    if (features.lookup(name) && !list.contains(std::string("no-") + companion)) features[companion] = true;
}

bool applyAArch64Item(llvm::StringRef item, Target& target, Features& features) {
  if (item.consume_front("tune=")) {
    target.tuneCpu = item.str();
    return item == "generic" || llvm::AArch64::parseCpu(item);
  }
  llvm::AArch64::ExtensionSet extensions;
  auto [first, modifiers] = item.split('+');
  if (first.consume_front("arch=")) {
    const llvm::AArch64::ArchInfo* architecture = llvm::AArch64::parseArch(first);
    if (!architecture) return false;
    extensions.addArchDefaults(*architecture);
  } else if (first.consume_front("cpu=")) {
    const std::optional<llvm::AArch64::CpuInfo> cpu = llvm::AArch64::parseCpu(first);
    if (!cpu) return false;
    target.cpu = first.str();
    extensions.addCPUDefaults(*cpu);
  } else {
    modifiers = item;
  }
  for (const llvm::StringRef modifier : llvm::split(modifiers, '+'))
    if (!modifier.empty() && !extensions.parseModifier(modifier, /*AllowNoDashForm=*/true)) return false;
  std::vector<llvm::StringRef> changes;
  extensions.toLLVMFeatureList(changes);
  for (const llvm::StringRef change : changes) features[change.drop_front()] = change.front() == '+';
  return true;
}

} // namespace

std::optional<Target> adjustTarget(const Target& base, llvm::StringRef list) {
  Target target = base;
  Features features;
  for (const llvm::StringRef feature : base.features) features[feature.drop_front()] = feature.front() == '+';
  for (const llvm::StringRef item : llvm::split(list, ','))
    if (!(base.triple.isX86() ? applyX86Item : applyAArch64Item)(item.trim(), target, features))
      return std::nullopt;
  if (base.triple.isX86()) addX86Companions(features, list);

  target.features.clear();
  for (const auto& [name, isOn] : features) target.features.push_back((isOn ? "+" : "-") + name.str());
  llvm::sort(target.features);
  return target;
}

} // namespace trefoil::c
