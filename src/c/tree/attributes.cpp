#include "c/tree/attributes.h"

#include <llvm/ADT/StringSwitch.h>

namespace trefoil::c {
namespace {

using enum Attribute;

/// The commonest come first.
Attribute findGnuAttribute(llvm::StringRef name) {
  return llvm::StringSwitch<Attribute>(name)
      .Cases({"nothrow", "leaf"}, Hint)
      .Case("nonnull", NonNull)
      .Case("format", Format)
      .Case("warn_unused_result", NoDiscard)
      .Case("deprecated", Deprecated)
      .Case("flag_enum", FlagEnum)
      .Case("unused", Unused)
      .Case("alias", Alias)
      .Case("aligned", Aligned)
      .Case("alloc_size", AllocSize)
      .Case("always_inline", AlwaysInline)
      .Case("cleanup", Cleanup)
      .Case("cold", Cold)
      .Case("common", Common)
      .Case("const", Const)
      .Case("constructor", Constructor)
      .Case("destructor", Destructor)
      .Case("error", Error)
      .Case("ext_vector_type", ExtVectorType)
      .Case("fallthrough", Fallthrough)
      .Case("flatten", Flatten)
      .Case("force_align_arg_pointer", ForceAlignArgPointer)
      .Case("format_arg", FormatArg)
      .Case("gnu_inline", GnuInline)
      .Case("hot", Hot)
      .Case("ifunc", Ifunc)
      .Case("malloc", Malloc)
      .Case("may_alias", MayAlias)
      .Case("minsize", MinSize)
      .Case("mode", Mode)
      .Case("ms_abi", MsAbi)
      .Case("naked", Naked)
      .Case("no_builtin", NoBuiltin)
      .Case("no_instrument_function", NoProfile)
      .Case("no_sanitize", NoSanitize)
      .Case("no_sanitize_address", NoSanitizeAddress)
      .Case("no_address_safety_analysis", NoSanitizeAddress)
      .Case("disable_sanitizer_instrumentation", NoSanitizeAddress)
      .Case("no_stack_protector", NoStackProtector)
      .Case("nocommon", NoCommon)
      .Case("nodebug", NoDebug)
      .Case("noinline", NoInline)
      .Case("noreturn", NoReturn)
      .Case("optnone", OptNone)
      .Case("overloadable", Overloadable)
      .Case("packed", Packed)
      .Case("pass_dynamic_object_size", PassDynamicObjectSize)
      .Case("pass_object_size", PassObjectSize)
      .Case("pure", Pure)
      .Case("retain", Retain)
      .Case("returns_twice", ReturnsTwice)
      .Case("section", Section)
      .Case("target", Attribute::Target)
      .Case("tls_model", TlsModel)
      .Case("transparent_union", TransparentUnion)
      .Case("unavailable", Unavailable)
      .Case("used", Used)
      .Case("vector_size", VectorSize)
      .Case("visibility", Attribute::Visibility)
      .Case("warning", Warning)
      .Case("weak", Weak)
      .Case("weakref", WeakRef)
      .Cases({"alloc_align",
              "analyzer_noreturn",
              "annotate",
              "artificial",
              "assume_aligned",
              "availability",
              "cdecl",
              "code_align",
              "counted_by",
              "diagnose_as_builtin",
              "diagnose_if",
              "enum_extensibility",
              "fastcall",
              "min_vector_width",
              "no_profile_instrument_function",
              "no_sanitize_memory",
              "no_sanitize_thread",
              "no_split_stack",
              "noduplicate",
              "noescape",
              "nomerge",
              "nonstring",
              "regparm",
              "returns_nonnull",
              "sentinel",
              "stdcall",
              "sysv_abi",
              "thiscall",
              "uninitialized"},
             Hint)
      .Cases({"aarch64_sve_pcs",
              "aarch64_vector_pcs",
              "address_space",
              "cpu_dispatch",
              "cpu_specific",
              "disable_tail_calls",
              "enable_if",
              "internal_linkage",
              "interrupt",
              "matrix_type",

              "ms_struct",
              "musttail",
              "neon_polyvector_type",
              "neon_vector_type",
              "no_caller_saved_registers",
              "nocf_check",
              "not_tail_called",
              "patchable_function_entry",
              "preserve_all",
              "preserve_most",
              "preserve_none",
              "regcall",
              "scalar_storage_order",
              "selectany",
              "swiftcall",
              "symver",
              "target_clones",
              "target_version",
              "vectorcall",
              "zero_call_used_regs"},
             Unsupported)
      .Default(Unknown);
}

} // namespace

llvm::StringRef withoutUnderscores(llvm::StringRef name) {
  return name.size() > 4 && name.starts_with("__") && name.ends_with("__") ? name.drop_front(2).drop_back(2)
                                                                           : name;
}

unsigned standardAttributeVersion(llvm::StringRef name) {
  return llvm::StringSwitch<unsigned>(withoutUnderscores(name))
      .Case("deprecated", 201904)
      .Case("fallthrough", 201910)
      .Case("maybe_unused", 202106)
      .Case("nodiscard", 202003)
      .Cases({"noreturn", "_Noreturn"}, 202202)
      .Cases({"reproducible", "unsequenced"}, 202207)
      .Default(0);
}

Attribute findAttribute(llvm::StringRef vendor, llvm::StringRef name) {
  vendor = withoutUnderscores(vendor);
  name = withoutUnderscores(name);
  if (vendor == "gnu" || vendor == "clang") return findGnuAttribute(name);
  if (!vendor.empty() || !standardAttributeVersion(name)) return Unknown;
  return llvm::StringSwitch<Attribute>(name)
      .Case("deprecated", Deprecated)
      .Case("fallthrough", Fallthrough)
      .Case("maybe_unused", Unused)
      .Case("nodiscard", NoDiscard)
      .Cases({"noreturn", "_Noreturn"}, NoReturn)
      .Default(Hint);
}

unsigned threadModelNamed(llvm::StringRef name) {
  return llvm::StringSwitch<unsigned>(name)
      .Case("global-dynamic", 1)
      .Case("local-dynamic", 2)
      .Case("initial-exec", 3)
      .Case("local-exec", 4)
      .Default(0);
}

const Attributes::Operands& Attributes::operands() const {
  static constexpr Operands None;
  return storedOperands ? *storedOperands : None;
}

Attributes::Operands& Attributes::changeOperands(Arena& arena) {
  auto* copy = arena.make<Operands>(operands());
  storedOperands = copy;
  return *copy;
}

void Attributes::mergeOperands(const Operands& other, Arena& arena) {
  Operands& own = changeOperands(arena);
  const auto take = [&]<typename T>(T Operands::* member) {
    if (other.*member != T{}) own.*member = other.*member;
  };
  take(&Operands::symbolName);
  take(&Operands::aliasTarget);
  take(&Operands::section);
  take(&Operands::mode);
  take(&Operands::target);
  take(&Operands::tlsModel);
  take(&Operands::message);
  take(&Operands::vectorSize);
  take(&Operands::allocSize);
  take(&Operands::objectSizeKind);
  take(&Operands::cleanup);
  take(&Operands::constructorPriority);
  take(&Operands::destructorPriority);
  take(&Operands::visibility);
}

} // namespace trefoil::c
