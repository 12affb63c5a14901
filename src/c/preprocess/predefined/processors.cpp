#include "c/preprocess/predefined/definitions.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral WideCompareAndSwap = "__GCC_HAVE_SYNC_COMPARE_AND_SWAP_16";

/// Programs take a feature's macro as a promise of its intrinsics.
bool lacksIntrinsics(StringRef feature) {
  return feature.starts_with("amx") || feature.starts_with("avx10") ||
         llvm::is_contained<StringRef>({"avx512fp16", "avx512bf16", "xop"}, feature);
}

/// Most features give their name to their macro, as sse4.1 does to __SSE4_1__.
void defineX86Feature(Definitions& macros, StringRef feature) {
  if (feature == "cx16") return macros.add(WideCompareAndSwap);
  if (feature == "sahf") return macros.add("__LAHF_SAHF__");
  if (llvm::is_contained<StringRef>({"64bit", "cmov", "cx8", "x87", "vzeroupper", "evex512"}, feature))
    return;
  if (feature == "sse" || feature == "sse2") macros.add({"__", feature.upper(), "_MATH__"}, "1");
  std::string name = feature.upper();
  std::ranges::replace_if(name, [](char c) { return !llvm::isAlnum(c); }, '_');
  macros.add({"__", name, "__"}, "1");
}

void defineX86(Definitions& macros, const Environment& env) {
  macros.addFlags(
      {"__x86_64", "__x86_64__", "__amd64", "__amd64__", "__code_model_small__", "__NO_MATH_INLINES"});
  macros.add("__REGISTER_PREFIX__", "");
  macros.add("__GCC_DESTRUCTIVE_SIZE", "64");
  for (StringRef feature : env.target.features)
    if (feature.consume_front("+") && !lacksIntrinsics(feature)) defineX86Feature(macros, feature);
  const Hardening& hardening = env.code.hardening;
  const int protection = (hardening.marksBranchTargets ? 1 : 0) | (hardening.allowsShadowStack ? 2 : 0);
  macros.addIf(protection != 0, "__CET__", std::to_string(protection));
}

void defineBranchProtection(Definitions& macros, const Hardening& hardening) {
  using enum Hardening::SignedReturns;
  macros.addIf(hardening.marksBranchTargets, "__ARM_FEATURE_BTI_DEFAULT");
  macros.addIf(hardening.allowsShadowStack, "__ARM_FEATURE_GCS_DEFAULT");
  macros.addIf(hardening.signedReturns != None, "__ARM_FEATURE_PAC_DEFAULT",
               std::to_string((hardening.signsWithKeyB ? 2 : 1) | (hardening.signedReturns == All ? 4 : 0)));
}

/// Nothing announces arm_neon.h, arm_acle.h or __fp16, so portable code takes its plain path.
void defineAArch64(Definitions& macros, const Environment& env) {
  const auto has = [&](StringRef feature) {
    return llvm::any_of(env.target.features, [&](StringRef present) { return present == feature; });
  };
  const bool isVersion9 =
      llvm::any_of(env.target.features, [](StringRef feature) { return feature.starts_with("+v9"); });
  macros.addFlags({"__aarch64__", "__AARCH64EL__", "__AARCH64_CMODEL_SMALL__", "__ARM_64BIT_STATE",
                   "__ARM_ARCH_ISA_A64", "__ARM_PCS_AAPCS64", "__FP_FAST_FMA", "__FP_FAST_FMAF",
                   WideCompareAndSwap});
  for (const char* feature :
       {"CLZ", "DIRECTED_ROUNDING", "DIV", "FMA", "IDIV", "NUMERIC_MAXMIN", "UNALIGNED"})
    macros.add({"__ARM_FEATURE_", feature}, "1");
  macros.add("__ARM_FEATURE_LDREX", "0xF");
  macros.add("__ARM_ARCH", isVersion9 ? "9" : "8");
  macros.add("__ARM_ARCH_PROFILE", "'A'");
  macros.add("__ARM_ALIGN_MAX_STACK_PWR", "4");
  macros.add("__ARM_SIZEOF_WCHAR_T", "4");
  macros.add("__ARM_SIZEOF_MINIMAL_ENUM", env.source.shortEnums ? "1" : "4");
  macros.add("__GCC_DESTRUCTIVE_SIZE", "256");
  macros.addIf(has("+fp-armv8"), "__ARM_FP", "0xE");
  macros.addIf(has("+lse"), "__ARM_FEATURE_ATOMICS");
  macros.addIf(has("+rcpc"), "__ARM_FEATURE_RCPC");
  macros.addIf(has("+pauth"), "__ARM_FEATURE_PAUTH");
  macros.addIf(has("+bti"), "__ARM_FEATURE_BTI");
  defineBranchProtection(macros, env.code.hardening);
}

} // namespace

void defineProcessor(Definitions& macros, const Environment& env) {
  macros.add("__GCC_CONSTRUCTIVE_SIZE", "64");
  (env.target.triple.isAArch64() ? defineAArch64 : defineX86)(macros, env);
}

} // namespace trefoil::c
