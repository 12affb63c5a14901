#include "c/tree/flow.h"
#include "c/warnings/checks.h"

namespace trefoil::c {
namespace {

void inspectNullArguments(WarningContext& context, const CallExpr& call, const Function& callee) {
  constexpr size_t RecordedParameters = 8 * sizeof callee.attributes.nonNullParameters;
  for (const auto [index, argument] : llvm::enumerate(call.arguments.take_front(RecordedParameters))) {
    if (!(callee.attributes.nonNullParameters >> index & 1) || !argument->type->isPointer() ||
        !isNull(*argument))
      continue;
    // NULL comes from a system header, but the mistake lies where it is used.
    const bool isPlainCall = !call.location.isInMacro();
    const Mark mark =
        isPlainCall ? Mark(context.env.sources.useOf(argument->location), argument->range) : call.mark();
    context.reportIfReached(call, mark, msg::NullArgument, callee.name);
  }
}

/// `memset(p, 0, sizeof p)`
void inspectSizeArgument(WarningContext& context, const CallExpr& call, const Function& callee) {
  const Expr* measured = operandOfSizeof(*call.arguments[2]);
  const Variable* pointer = measured && measured->type->isPointer() ? variableNamedBy(*measured) : nullptr;
  if (!pointer || !context.env.source.knowsLibraryFunction(libraryName(callee)) ||
      !llvm::is_contained({"memset", "memcpy", "memmove", "memcmp", "strncpy", "strncmp"},
                          libraryName(callee)))
    return;
  if (variableNamedBy(asWritten(*call.arguments[0])) == pointer ||
      variableNamedBy(asWritten(*call.arguments[1])) == pointer)
    context.report(call.arguments[2]->range, msg::SizeOfPointerArgument, pointer->name);
}

} // namespace

void inspectCall(WarningContext& context, const CallExpr& call, const Function& callee) {
  // The hidden arguments of `pass_object_size` put the others out of step with the attributes' numbers.
  if (callee.attributes.hasAny(Attribute::Format, Attribute::NonNull) && callee.type->takesSizes) return;
  if (callee.attributes.nonNullParameters) inspectNullArguments(context, call, callee);
  if (call.arguments.size() == 3) inspectSizeArgument(context, call, callee);
  if (callee.type->isVariadic || callee.attributes.has(Attribute::Format) ||
      callee.name->text().back() == 'f')
    inspectFormat(context, call, callee);
}

} // namespace trefoil::c
