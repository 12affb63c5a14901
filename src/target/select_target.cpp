#include "target/select_target.h"

#include "support/failure.h"
#include "support/nearest_name.h"
#include "target/architectures.h"
#include "target/messages.h"
#include "target/system_paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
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

std::vector<std::string> featuresOf(llvm::StringRef cpu, bool isHost) {
  llvm::SmallVector<llvm::StringRef, 64> names;
  llvm::X86::getFeaturesForCPU(cpu, names);
  llvm::StringMap<bool> present;
  for (const llvm::StringRef name : names) {
    present[name] = true;
    llvm::X86::updateImpliedFeatures(name, /*Enabled=*/true, present);
  }
  // A particular machine can lack what its model has: a hypervisor may hide AVX-512, for one.
  if (isHost)
    for (const auto& [name, isPresent] : llvm::sys::getHostCPUFeatures()) present[name] = isPresent;

  std::vector<std::string> features;
  for (const auto& [name, isPresent] : present) features.push_back((isPresent ? "+" : "-") + name.str());
  llvm::sort(features);
  return features;
}

llvm::Error selectX86Processor(const TargetRequest& request, Target& target) {
  target.cpu = request.cpu.empty() ? BaselineCpu.str() : resolveNative(request.cpu);
  if (!isArchitecture(target.cpu)) return unknownProcessor(target.cpu);

  // The levels x86-64, x86-64-v2 and so on name instruction sets, not processors to schedule for.
  const bool isLevel = llvm::StringRef(target.cpu).starts_with(BaselineCpu);
  target.tuneCpu = isLevel ? GenericTuning.str() : target.cpu;
  if (!request.tuneCpu.empty()) target.tuneCpu = resolveNative(request.tuneCpu);
  if (!isTuning(target.tuneCpu)) return unknownProcessor(target.tuneCpu);

  target.features = featuresOf(target.cpu, request.cpu == Native);
  return llvm::Error::success();
}

llvm::Error selectDefaultProcessor(const TargetRequest& request, Target& target) {
  if (!request.cpu.empty() || !request.tuneCpu.empty())
    return failure(msg::NoProcessorChoice, request.triple);
  const Architecture& architecture = architectureOf(target.triple);
  target.cpu = architecture.cpu;
  for (const llvm::StringRef feature : llvm::split(architecture.features, ','))
    if (!feature.empty()) target.features.push_back(feature.str());
  return llvm::Error::success();
}

} // namespace

llvm::Expected<Target> selectTarget(const TargetRequest& request) {
  Target target;
  if (llvm::Error error = parseTriple(request.triple).moveInto(target.triple)) return error;
  const auto selectProcessor = target.triple.isX86() ? selectX86Processor : selectDefaultProcessor;
  if (llvm::Error error = selectProcessor(request, target)) return error;
  if (isGnuLinux(target.triple))
    target.systemIncludeFolders = findIncludeFolders(target.triple, request.sysroot);
  return target;
}

} // namespace trefoil
