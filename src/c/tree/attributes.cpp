#include "c/tree/attributes.h"

#include <llvm/ADT/StringSwitch.h>

namespace trefoil::c {
namespace {

using enum Attribute;

Attribute findGnuAttribute(llvm::StringRef name) {
  return llvm::StringSwitch<Attribute>(name)
      .Cases({"nothrow", "nonnull", "leaf", "format", "format_arg", "warn_unused_result", "deprecated",
              "unused"},
             Hint)
      .Case("alias", Alias)
      .Case("aligned", Aligned)
      .Case("always_inline", AlwaysInline)
      .Case("cleanup", Cleanup)
      .Case("cold", Cold)
      .Case("common", Common)
      .Case("const", Const)
      .Case("constructor", Constructor)
      .Case("destructor", Destructor)
      .Case("gnu_inline", GnuInline)
      .Case("hot", Hot)
      .Case("malloc", Malloc)
      .Case("may_alias", MayAlias)
      .Case("mode", Mode)
      .Case("nocommon", NoCommon)
      .Case("noinline", NoInline)
      .Case("noreturn", NoReturn)
      .Case("packed", Packed)
      .Case("pure", Pure)
      .Case("returns_twice", ReturnsTwice)
      .Case("section", Section)
      .Case("transparent_union", TransparentUnion)
      .Case("used", Used)
      .Case("vector_size", VectorSize)
      .Case("visibility", Attribute::Visibility)
      .Case("weak", Weak)
      .Cases({"alloc_align",
              "alloc_size",
              "artificial",
              "assume_aligned",
              "cdecl",
              "fallthrough",
              "fastcall",
              "flatten",
              "minsize",
              "no_instrument_function",
              "no_sanitize",
              "no_sanitize_address",
              "no_sanitize_thread",
              "no_stack_protector",
              "nodebug",
              "nonstring",
              "regparm",
              "returns_nonnull",
              "sentinel",
              "stdcall",
              "sysv_abi",
              "tls_model",
              "warning"},
             Hint)
      .Cases({"address_space",
              "enable_if",
              "error",
              "ext_vector_type",
              "force_align_arg_pointer",
              "ifunc",
              "interrupt",
              "ms_abi",
              "ms_struct",
              "musttail",
              "naked",
              "no_builtin",
              "optnone",
              "overloadable",
              "pass_object_size",
              "preserve_all",
              "preserve_most",
              "preserve_none",
              "regcall",
              "retain",
              "scalar_storage_order",
              "symver",
              "target",
              "target_clones",
              "unavailable",

              "vectorcall",
              "weakref"},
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
  return name.ends_with("oreturn") ? NoReturn : Hint;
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
  take(&Operands::vectorSize);
  take(&Operands::cleanup);
  take(&Operands::constructorPriority);
  take(&Operands::destructorPriority);
  take(&Operands::visibility);
}

} // namespace trefoil::c
