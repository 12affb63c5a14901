#include "target/architectures.h"

#include "support/failure.h"
#include "target/messages.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil {
namespace {

using llvm::Triple;

constexpr llvm::StringLiteral HostTriple = "x86_64-pc-linux-gnu";

// RISC-V gets the extensions of RV64GC, from which LLVM derives the calling convention lp64d, as Linux has
// it.
constexpr Architecture Architectures[] = {
    {Triple::x86_64, "", "", "/lib64/ld-linux-x86-64.so.2"},
    {Triple::aarch64, "generic", "+fp-armv8,+neon", "/lib/ld-linux-aarch64.so.1"},
    {Triple::riscv64, "generic-rv64", "+m,+a,+f,+d,+c,+zicsr,+zifencei", "/lib/ld-linux-riscv64-lp64d.so.1"},
    {Triple::wasm32, "generic", "", ""},
};

const Architecture* find(const Triple& triple) {
  const Architecture* found = std::ranges::find(Architectures, triple.getArch(), &Architecture::type);
  // A variant such as arm64e has an ABI of its own.
  const bool isPlain = llvm::is_contained({Triple::NoSubArch, Triple::ARMSubArch_v8}, triple.getSubArch());
  return found != std::end(Architectures) && isPlain ? found : nullptr;
}

std::string architectureNames() {
  std::vector<llvm::StringRef> names;
  for (const Architecture& architecture : Architectures)
    names.push_back(Triple::getArchTypeName(architecture.type));
  return llvm::join(names, ", ");
}

/// LLVM takes any word that it does not know for "unknown", so a misspelled system would mean no system.
bool hasUnknownWord(const Triple& triple) {
  const auto isWord = [](llvm::StringRef part) {
    return !llvm::is_contained({"", "unknown", "none", "elf", "macho", "coff"}, part);
  };
  // Beside a known system any vendor will do, such as the w64 of MinGW.
  return (triple.isOSUnknown() && isWord(triple.getOSName())) ||
         (triple.isOSUnknown() && triple.getVendor() == Triple::UnknownVendor &&
          isWord(triple.getVendorName())) ||
         (triple.getEnvironment() == Triple::UnknownEnvironment && isWord(triple.getEnvironmentName()));
}

bool hasObjectFormat(const Triple& triple) {
  if (triple.isX32() || triple.getEnvironment() == Triple::GNUILP32) return false;
  if (triple.isWasm()) return triple.isOSBinFormatWasm();
  if (triple.isOSDarwin()) return triple.isOSBinFormatMachO() && !triple.isRISCV();
  if (triple.isOSWindows()) return triple.isOSBinFormatCOFF() && !triple.isRISCV();
  return triple.isOSBinFormatELF() && !triple.isUEFI();
}

} // namespace

llvm::Expected<Triple> parseTriple(llvm::StringRef name) {
  if (name.empty()) return Triple(HostTriple);
  const Triple triple(Triple::normalize(name));
  if (!find(triple) || hasUnknownWord(triple)) return failure(msg::UnknownTarget, name, architectureNames());
  if (!hasObjectFormat(triple)) return failure(msg::NoObjectFormat, name);
  return triple;
}

const Architecture& architectureOf(const Triple& triple) { return *find(triple); }

bool isGnuLinux(const Triple& triple) {
  return triple.isOSLinux() && !triple.isWasm() &&
         (triple.getEnvironment() == Triple::GNU || !triple.hasEnvironment());
}

bool isFullTarget(const Triple& triple) {
  return isGnuLinux(triple) && (triple.isX86() || triple.isAArch64());
}

bool isHost(const Triple& triple) { return triple.getArch() == Triple::x86_64 && isGnuLinux(triple); }

} // namespace trefoil
