#include "c/tree/attributes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace trefoil::c {
namespace {

using enum Attribute;

// clang-format off
constexpr llvm::StringLiteral HintNames =
    "acquire_capability acquire_handle acquire_shared_capability acquired_after acquired_before align_value "
    "alloc_align allocating analyzer_noreturn annotate argument_with_type_tag assert_capability "
    "assert_exclusive_lock assert_shared_capability assert_shared_lock assume assume_aligned availability "
    "blocking bounded btf_decl_tag btf_type_tag callback called_once capability cdecl "
    "cfi_canonical_jump_table cfi_unchecked_callee code_align counted_by counted_by_or_null "
    "diagnose_as_builtin diagnose_if enforce_tcb enforce_tcb_leaf enum_extensibility exclusive_lock_function "
    "exclusive_locks_required exclusive_trylock_function external_source_symbol fastcall format_matches "
    "gcc_struct guarded_by guarded_var lifetimebound lock_returned lockable locks_excluded "
    "no_profile_instrument_function no_randomize_layout no_sanitize_memory no_sanitize_thread "
    "no_speculative_load_hardening no_split_stack no_thread_safety_analysis noconvergent noderef noduplicate "
    "noescape nomerge nonallocating nonblocking nonstring nouwtable ownership_holds ownership_returns "
    "ownership_takes pointer_with_type_tag preferred_type pt_guarded_by pt_guarded_var randomize_layout "
    "reentrant_capability regparm release_capability release_generic_capability release_handle "
    "release_shared_capability require_explicit_initialization requires_capability "
    "requires_shared_capability returns_nonnull scoped_lockable sentinel shared_capability "
    "shared_lock_function shared_locks_required shared_trylock_function sized_by sized_by_or_null stdcall "
    "suppress sysv_abi thiscall try_acquire_capability try_acquire_shared_capability type_tag_for_datatype "
    "uninitialized unlock_function unsafe_buffer_usage use_handle warn_unused xray_always_instrument "
    "xray_log_args xray_never_instrument ";

constexpr llvm::StringLiteral UnsupportedNames =
    "aarch64_sve_pcs aarch64_vector_pcs address_space arm_sve_vector_bits clang_builtin_alias cpu_dispatch "
    "cpu_specific enable_if function_return intel_ocl_bicc internal_linkage interrupt loader_uninitialized "
    "matrix_type model ms_struct neon_polyvector_type neon_vector_type no_caller_saved_registers nocf_check "
    "patchable_function_entry preserve_all preserve_most preserve_none regcall scalar_storage_order "
    "selectany speculative_load_hardening swiftasynccall swiftcall symver target_clones target_version "
    "vectorcall zero_call_used_regs ";
// clang-format on

/// The commonest come first.
Attribute findCommonAttribute(llvm::StringRef name) {
  return llvm::StringSwitch<Attribute>(name)
      .Cases({"nothrow", "leaf", "artificial", "min_vector_width"}, Hint)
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
      .Case("disable_tail_calls", DisableTailCalls)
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
      .Case("musttail", MustTail)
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
      .Case("not_tail_called", NotTailCalled)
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
      .Cases({"weak", "weak_import"}, Weak)
      .Case("weakref", WeakRef)
      .Default(Unknown);
}

Attribute findGnuAttribute(llvm::StringRef name) {
  if (const Attribute attribute = findCommonAttribute(name); attribute != Unknown) return attribute;
  const auto isIn = [&](llvm::StringRef names) {
    return llvm::is_contained(llvm::split(names.rtrim(), ' '), name);
  };
  return isIn(HintNames) ? Hint : isIn(UnsupportedNames) ? Unsupported : Unknown;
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
