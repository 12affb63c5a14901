#include "target/select_target.h"

#include "support/failure.h"
#include "support/nearest_name.h"
#include "target/architectures.h"
#include "target/messages.h"
#include "target/system_paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/TargetParser/AArch64TargetParser.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/X86TargetParser.h>

namespace trefoil {
namespace {

constexpr llvm::StringLiteral BaselineCpu = "x86-64";
constexpr llvm::StringLiteral GenericTuning = "generic";
constexpr llvm::StringLiteral Native = "native";

bool isArchitecture(llvm::StringRef cpu) {
  return llvm::X86::parseArchX86(cpu, /*Only64Bit=*/true) != llvm::X86::CK_None;
}

bool isTuning(llvm::StringRef cpu) {
  return cpu == GenericTuning || llvm::X86::parseTuneCPU(cpu) != llvm::X86::CK_None;
}

/// LLVM has no name for a processor newer than itself, though it still detects the features.
std::string resolveNative(llvm::StringRef cpu) {
  if (cpu != Native) return cpu.str();
  const llvm::StringRef host = llvm::sys::getHostCPUName();
  return (isArchitecture(host) ? host : BaselineCpu).str();
}

llvm::Error unknownProcessor(llvm::StringRef cpu) {
  llvm::SmallVector<llvm::StringRef> names{Native};
  llvm::X86::fillValidCPUArchList(names, /*Only64Bit=*/true);
  return failure(msg::UnknownProcessor, cpu, suggestion(nearestAmong(cpu, names)));
}

bool isX86Feature(llvm::StringRef name) {
  constexpr llvm::StringLiteral Names[] = {
#define X86_FEATURE(id, spelling) spelling,
#include <llvm/TargetParser/X86TargetParser.def>
  };
  return !name.empty() && name != "64bit" && llvm::is_contained(Names, name);
}

llvm::Error applyX86Features(llvm::ArrayRef<std::string> options, const llvm::Triple& triple,
                             llvm::StringMap<bool>& present) {
  const auto set = [&](llvm::StringRef name, bool isOn) {
    present[name] = isOn;
    llvm::X86::updateImpliedFeatures(name, isOn, present);
  };
  for (const std::string& option : options) {
    llvm::StringRef name = option;
    const bool isOn = !name.consume_front("no-");
    if (option == "general-regs-only") {
      for (const char* registers : {"x87", "mmx", "sse"}) set(registers, false);
      continue;
    }
    if (name == "sse4") name = isOn ? "sse4.2" : "sse4.1";
    if (name == "80387") name = "x87";
    if (!isX86Feature(name)) return notForTarget("-m" + option, triple);
    set(name, isOn);
  }
  // gcc takes these to come with others, although LLVM does not.
  constexpr std::pair<const char*, const char*> Companions[] = {
      {"sse4.2", "popcnt"}, {"sse4.2", "crc32"}, {"avx", "xsave"}};
  for (const auto& [feature, companion] : Companions)
    if (present.lookup(feature)) present.try_emplace(companion, true);
  return llvm::Error::success();
}

llvm::Error selectX86Features(const TargetRequest& request, Target& target) {
  llvm::SmallVector<llvm::StringRef, 64> names;
  llvm::X86::getFeaturesForCPU(target.cpu, names);
  names.push_back("sse2"); // Every x86-64 has it, but LLVM's list for the baseline leaves it out.
  llvm::StringMap<bool> present;
  for (const llvm::StringRef name : names) {
    present[name] = true;
    llvm::X86::updateImpliedFeatures(name, /*Enabled=*/true, present);
  }
  // A particular machine can lack what its model has: a hypervisor may hide AVX-512, for one.
  if (request.cpu == Native)
    for (const auto& [name, isPresent] : llvm::sys::getHostCPUFeatures()) present[name] = isPresent;
  if (llvm::Error error = applyX86Features(request.features, target.triple, present)) return error;

  for (const auto& [name, isPresent] : present)
    target.features.push_back((isPresent ? "+" : "-") + name.str());
  llvm::sort(target.features);
  return llvm::Error::success();
}

llvm::Error selectX86Processor(const TargetRequest& request, Target& target) {
  if (!request.model.empty()) return notForTarget("-mcpu=" + request.model, target.triple);
  target.cpu = request.cpu.empty() ? BaselineCpu.str() : resolveNative(request.cpu);
  if (!isArchitecture(target.cpu)) return unknownProcessor(target.cpu);

  // The levels x86-64, x86-64-v2 and so on name instruction sets, not processors to schedule for.
  const bool isLevel = llvm::StringRef(target.cpu).starts_with(BaselineCpu);
  target.tuneCpu = isLevel ? GenericTuning.str() : target.cpu;
  if (!request.tuneCpu.empty()) target.tuneCpu = resolveNative(request.tuneCpu);
  if (!isTuning(target.tuneCpu)) return unknownProcessor(target.tuneCpu);

  return selectX86Features(request, target);
}

/// Lets a later mention of a feature replace an earlier one.
void setFeature(Target& target, llvm::StringRef feature) {
  std::erase_if(target.features,
                [&](llvm::StringRef known) { return known.drop_front() == feature.drop_front(); });
  target.features.push_back(feature.str());
}

/// -march and -mcpu are a name and then modifiers, as in "armv8.2-a+crypto+nolse".
llvm::Error selectAArch64Extensions(const TargetRequest& request, Target& target) {
  namespace arm = llvm::AArch64;
  const llvm::StringRef written = request.cpu.empty() ? request.model : request.cpu;
  const auto [name, modifiers] = written.split('+');
  arm::ExtensionSet extensions;
  if (request.cpu.empty())
    extensions.addCPUDefaults(*arm::parseCpu(name));
  else if (const arm::ArchInfo* architecture = arm::parseArch(name))
    extensions.addArchDefaults(*architecture);
  else
    return failure(msg::UnknownProcessor, written, "");
  for (const llvm::StringRef modifier : llvm::split(modifiers, '+'))
    if (!modifier.empty() && !extensions.parseModifier(modifier))
      return failure(msg::UnknownProcessor, written, "");
  std::vector<llvm::StringRef> features;
  extensions.toLLVMFeatureList(features);
  for (const llvm::StringRef feature : features) setFeature(target, feature);
  return llvm::Error::success();
}

llvm::Error selectAArch64Processor(const TargetRequest& request, Target& target) {
  const llvm::StringRef model = llvm::StringRef(request.model).split('+').first;
  for (const llvm::StringRef name : {model, llvm::StringRef(request.tuneCpu)})
    if (!name.empty() && !llvm::AArch64::parseCpu(name)) return failure(msg::UnknownProcessor, name, "");
  // Beside -march, a model only says what to schedule for.
  if (!model.empty() && request.cpu.empty()) target.cpu = model;
  target.tuneCpu = request.tuneCpu.empty() ? model : request.tuneCpu;
  if (!request.cpu.empty() || !request.model.empty())
    if (llvm::Error error = selectAArch64Extensions(request, target)) return error;
  for (const std::string& option : request.features) {
    llvm::StringRef name = option;
    const char* sign = name.consume_front("no-") ? "-" : "+";
    if (name != "outline-atomics" && name != "strict-align")
      return notForTarget("-m" + option, target.triple);
    setFeature(target, sign + name.str());
  }
  return llvm::Error::success();
}

llvm::Error selectOtherProcessor(const TargetRequest& request, Target& target) {
  const Architecture& architecture = architectureOf(target.triple);
  target.cpu = architecture.cpu;
  for (const llvm::StringRef feature : llvm::split(architecture.features, ','))
    if (!feature.empty()) target.features.push_back(feature.str());
  if (target.triple.isAArch64()) return selectAArch64Processor(request, target);
  if (!request.cpu.empty() || !request.tuneCpu.empty() || !request.model.empty())
    return failure(msg::NoProcessorChoice, request.triple);
  return request.features.empty() ? llvm::Error::success()
                                  : notForTarget("-m" + request.features.front(), target.triple);
}

} // namespace

llvm::Expected<Target> selectTarget(const TargetRequest& request) {
  Target target;
  if (llvm::Error error = parseTriple(request.triple).moveInto(target.triple)) return error;
  const auto selectProcessor = target.triple.isX86() ? selectX86Processor : selectOtherProcessor;
  if (llvm::Error error = selectProcessor(request, target)) return error;
  if (isGnuLinux(target.triple))
    target.systemIncludeFolders = findIncludeFolders(target.triple, request.sysroot);
  return target;
}

llvm::Error notForTarget(llvm::StringRef option, const llvm::Triple& triple) {
  return failure(msg::OptionNotForTarget, option, triple.getArchName());
}

} // namespace trefoil
