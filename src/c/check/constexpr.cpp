#include "c/check/constexpr.h"

#include "c/tree/constant.h"

namespace trefoil::c {
namespace {

bool canBeConstexpr(QualType type) {
  type = baseElement(type);
  if (type->isAtomic() || type->isVariablyModified || (type.qualifiers() & (Volatile | Restrict)))
    return false;
  return !type->isRecord() ||
         llvm::all_of(type->tag->fields, [](const Field& field) { return canBeConstexpr(field.type); });
}

bool areIdentical(const Constant& first, const Constant& second) {
  if (const auto* integer = std::get_if<llvm::APSInt>(&first))
    return llvm::APSInt::isSameValue(*integer, std::get<llvm::APSInt>(second));
  if (const auto* real = std::get_if<llvm::APFloat>(&first))
    return real->isNaN() || real->bitwiseIsEqual(std::get<llvm::APFloat>(second));
  return std::ranges::equal(std::get<Lanes>(first).values, std::get<Lanes>(second).values, areIdentical);
}

bool survives(const Constant& value, QualType from, QualType to) {
  if (std::holds_alternative<AddressConstant>(value)) return false;
  if (to->isPointer())
    return std::holds_alternative<llvm::APSInt>(value) && std::get<llvm::APSInt>(value).isZero();
  if (!from->isNumber() || !to->isNumber()) return true;
  if ((to->isInteger() && !from->isInteger()) || (from->isComplex() && !to->isComplex())) return false;
  const Constant converted = convertConstant(value, to).value();
  return areIdentical(value, to->isInteger() ? converted : convertConstant(converted, from).value());
}

} // namespace

void checkConstexprDeclaration(Checker& checker, const Declaration& declaration, bool hasInitializer) {
  const auto refuse = [&](llvm::StringRef where) {
    checker.report(declaration.nameRange(), msg::NotAllowedHere, "'constexpr'", where);
  };
  if (declaration.storageClass == StorageClass::Extern || declaration.isThreadLocal)
    refuse("with this storage class");
  else if (!hasInitializer)
    refuse("without an initializer");
  else if (declaration.type->isVariablyModified || !canBeConstexpr(declaration.type))
    refuse("on the type " + diagnosticText(declaration.type));
}

void checkConstexprValue(Checker& checker, const Expr& value, QualType type) {
  if (value.isError()) return;
  // One that is no constant at all is reported with the whole initializer.
  const std::optional<Constant> constant = evaluate(value);
  if (constant && value.type->isInteger() && !evaluate(value, Folding::Strict))
    checker.report(value.mark(), msg::NotConstant, "the initializer of a constexpr");
  else if (constant && !survives(*constant, value.type, type))
    checker.report(value.mark(), msg::InexactConstant, type.unqualified());
}

} // namespace trefoil::c
