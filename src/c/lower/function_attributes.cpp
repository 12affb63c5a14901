#include "c/lower/function_attributes.h"

#include "c/lex/messages.h"
#include "c/lower/function_target.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {
namespace {

using Lowered = llvm::Attribute;

void addPromises(const Function& function, const ir::Signature& signature, llvm::AttrBuilder& attributes) {
  const Attributes& written = function.attributes;
  if (written.hasAny(Attribute::Const, Attribute::Pure)) {
    llvm::MemoryEffects effects =
        written.has(Attribute::Const) ? llvm::MemoryEffects::none() : llvm::MemoryEffects::readOnly();
    if (signature.usesMemory()) effects |= llvm::MemoryEffects::argMemOnly();
    attributes.addMemoryAttr(effects);
    if (!written.has(Attribute::NoReturn)) attributes.addAttribute(Lowered::WillReturn);
  }
  if (!written.has(Attribute::AllocSize) || !function.type->element->isPointer()) return;
  // LLVM counts its own parameters, which are C's only if each is one scalar.
  const auto isScalar = [](const ir::Passing& passing) { return passing.way == ir::Passing::Way::Scalar; };
  const auto isInteger = [&](unsigned position) {
    return position - 1 < signature.type->getNumParams() &&
           signature.type->getParamType(position - 1)->isIntegerTy();
  };
  const auto [size, count] = written.operands().allocSize;
  if (llvm::all_of(signature.arguments, isScalar) && isInteger(size) && (!count || isInteger(count)))
    attributes.addAllocSizeAttr(size - 1, count ? std::optional<unsigned>(count - 1) : std::nullopt);
}

void addInlining(const Function& function, llvm::AttrBuilder& attributes) {
  const Attributes& written = function.attributes;
  if (written.has(Attribute::OptNone)) {
    attributes.addAttribute(Lowered::OptimizeNone)
        .removeAttribute(Lowered::OptimizeForSize)
        .removeAttribute(Lowered::MinSize);
  }
  if (written.hasAny(Attribute::NoInline, Attribute::OptNone, Attribute::Naked))
    attributes.addAttribute(Lowered::NoInline);
  else if (written.has(Attribute::AlwaysInline))
    attributes.removeAttribute(Lowered::NoInline).addAttribute(Lowered::AlwaysInline);
  else if (function.isInline)
    attributes.addAttribute(Lowered::InlineHint);
}

/// Takes back what the options have asked for.
void removeInstrumentation(const Attributes& written, llvm::AttrBuilder& attributes) {
  if (written.hasAny(Attribute::NoSanitizeAddress, Attribute::Naked))
    attributes.removeAttribute(Lowered::SanitizeAddress);
  if (written.hasAny(Attribute::NoStackProtector, Attribute::Naked))
    for (const auto kind : {Lowered::StackProtect, Lowered::StackProtectStrong, Lowered::StackProtectReq})
      attributes.removeAttribute(kind);
  if (written.hasAny(Attribute::NoProfile, Attribute::Naked))
    attributes.removeAttribute("instrument-function-entry-inlined");
  if (written.has(Attribute::Naked)) attributes.addAttribute(Lowered::Naked).addAttribute(Lowered::NoProfile);
}

void addTarget(Environment& env, const Function& function, llvm::AttrBuilder& attributes) {
  const llvm::StringRef list = function.attributes.operands().target;
  const std::optional<Target> target = adjustTarget(env.target, list);
  if (!target) {
    env.diagnostics.report(function.nameRange(), msg::Unsupported, "the target '" + list.str() + "'");
    return;
  }
  attributes.addAttribute("target-cpu", target->cpu)
      .addAttribute("target-features", llvm::join(target->features, ","));
  if (!target->tuneCpu.empty()) attributes.addAttribute("tune-cpu", target->tuneCpu);
}

} // namespace

llvm::AttributeList lowerAttributes(Environment& env, const Function& function,
                                    const ir::Signature& signature, llvm::AttributeSet ofDefinitions) {
  llvm::LLVMContext& context = signature.type->getContext();
  const Attributes& written = function.attributes;
  llvm::AttrBuilder attributes(context, ofDefinitions);
  constexpr std::pair<Attribute, Lowered::AttrKind> Direct[] = {
      {Attribute::NoReturn, Lowered::NoReturn}, {Attribute::ReturnsTwice, Lowered::ReturnsTwice},
      {Attribute::Cold, Lowered::Cold},         {Attribute::Cold, Lowered::OptimizeForSize},
      {Attribute::MinSize, Lowered::MinSize},   {Attribute::MinSize, Lowered::OptimizeForSize}};
  for (const auto& [attribute, kind] : Direct)
    if (written.has(attribute)) attributes.addAttribute(kind);
  if (written.has(Attribute::Hot) && !written.has(Attribute::Cold)) attributes.addAttribute(Lowered::Hot);
  if (written.hasAny(Attribute::Error, Attribute::Warning))
    attributes.addAttribute(written.has(Attribute::Error) ? "dontcall-error" : "dontcall-warn",
                            written.operands().message);
  addPromises(function, signature, attributes);
  if (ofDefinitions.hasAttributes()) {
    addInlining(function, attributes);
    removeInstrumentation(written, attributes);
    if (written.has(Attribute::Target)) addTarget(env, function, attributes);
    if (written.has(Attribute::NoBuiltin)) attributes.addAttribute("no-builtins");
    if (written.has(Attribute::DisableTailCalls)) attributes.addAttribute("disable-tail-calls", "true");
    if (written.has(Attribute::ForceAlignArgPointer)) attributes.addAttribute("stackrealign");
  }
  const llvm::AttributeList list = signature.attributes.addFnAttributes(context, attributes);
  const bool allocates = written.has(Attribute::Malloc) && function.type->element->isPointer();
  return allocates ? list.addRetAttribute(context, Lowered::NoAlias) : list;
}

} // namespace trefoil::c
