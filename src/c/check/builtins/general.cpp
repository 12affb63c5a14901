// The builtins that concern control, the stack, memory and the source itself.

#include "c/check/builtins/call.h"
#include "c/check/builtins/object_size.h"
#include "c/check/conversions.h"
#include "c/check/operands.h"
#include "c/check/operators.h"
#include "c/tree/constant.h"

#include <llvm/Support/Path.h>

namespace trefoil::c {
namespace {

using enum Builtin;

/// Leaves the address of the list, whether the target makes it an array or a struct.
bool takeList(BuiltinCall& call, size_t index) {
  Checker& checker = call.checker;
  const QualType list = checker.types.vaList();
  Expr*& argument = call.arguments[index];
  Expr* pointer = list->isArray() || !argument->isLvalue
                      ? toValue(checker, argument)
                      : checkUnary(checker, {TokenKind::Amp, 0, 0, argument->range.begin}, argument);
  const bool isList = pointer->type->isPointer() && (list->isArray() || argument->isLvalue) &&
                      areCompatible(pointer->type->element.unqualified(), baseElement(list));
  if (pointer->isError() || !call.requireType(isList, index, "a va_list")) return false;
  argument = pointer;
  return true;
}

Expr* checkListCall(BuiltinCall& call) {
  const Builtin id = call.info.id;
  call.expr.type = call.checker.types.voidType();
  if (!call.hasCount(id == VaCopy ? 2 : 1, id == VaStart) || !takeList(call, 0)) return nullptr;
  if (id != VaStart) return call.resultIf(id == VaEnd || takeList(call, 1));
  if (!call.checker.function || !call.checker.function->type->isVariadic)
    return call.checker.fail(call.expr.callee->mark(), msg::NotAllowedHere, "va_start",
                             "in a function without '...'");
  call.expr.arguments = call.arguments.take_front(); // The name of the last parameter is not evaluated.
  return &call.expr;
}

/// The numbers are GCC's.
unsigned classOfType(QualType type) {
  if (type->isVoid()) return 0;
  if (type->isBool()) return 4;
  if (type->isInteger()) return type->isBitInt() ? 18 : 1;
  if (type->isFloating()) return 8;
  if (type->hasLanes()) return type->isComplex() ? 9 : 19;
  if (type->isRecord()) return type->is(TypeKind::Struct) ? 12 : 13;
  return 5;
}

Expr* describeSource(BuiltinCall& call) {
  Checker& checker = call.checker;
  const auto text = [&](llvm::StringRef bytes) {
    return toValue(checker, makeString(checker, call.expr.type->element, checker.arena.copyText(bytes),
                                       call.expr.mark()));
  };
  const Position position = checker.env.sources.positionOf(call.expr.callee->location);
  switch (call.info.id) {
  case Line: return call.number(position.line);
  case Column: return call.number(position.column);
  case File: return text(checker.env.code.macroPaths.apply(position.path));
  case FileName: return text(llvm::sys::path::filename(position.path));
  default: return text(checker.function ? checker.function->name->text() : "");
  }
}

bool isAlignment(BuiltinCall& call, size_t index, uint64_t least = 1) {
  const std::optional<llvm::APSInt> value = evaluateInteger(*call.arguments[index]);
  return call.requireValue(
      !value || (value->isPowerOf2() && value->uge(least) && value->ule(least << 32)), index,
      least == 1 ? "a power of two" : "a power of two that is at least " + std::to_string(least));
}

bool isProbability(BuiltinCall& call, size_t index) {
  const std::optional<Constant> value = evaluate(*call.arguments[index]);
  const double probability = value ? std::get<llvm::APFloat>(*value).convertToDouble() : -1;
  return call.requireValue(probability >= 0 && probability <= 1, index, "a constant from 0.0 to 1.0");
}

} // namespace

Expr* checkGeneralCall(BuiltinCall& call) {
  switch (call.info.id) {
  case ExpectWithProbability: return call.resultIf(isProbability(call, 2));
  case ObjectSize:
  case DynamicObjectSize: {
    const std::optional<uint64_t> size = knownObjectSize(*call.arguments[0], call.constantAt(1));
    return size ? call.number(*size) : &call.expr;
  }
  case AssumeAligned:
    if (call.arguments.size() > 2 &&
        !(call.hasCount(3) && call.requireType(call.arguments[2]->type->isInteger(), 2, "an integer")))
      return nullptr;
    [[fallthrough]];
  case IsAligned:
  case AlignUp:
  case AlignDown: return call.resultIf(isAlignment(call, 1));
  case AllocaWithAlign: return call.resultIf(isAlignment(call, 1, 8));
  case VaStart:
  case VaEnd:
  case VaCopy: return checkListCall(call);
  case SetJump:
    if (call.checker.function) call.checker.function->callsReturnsTwice = true;
    return &call.expr;
  case LongJump: return call.resultIf(call.requireValue(call.constantAt(1) == 1, 1, "1"));
  case ClassifyType: return call.number(classOfType(call.arguments[0]->type));
  default: return call.info.id >= Line ? describeSource(call) : &call.expr;
  }
}

} // namespace trefoil::c
