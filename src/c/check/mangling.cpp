#include "c/check/overloads.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {
namespace {

std::string counted(llvm::StringRef name) { return std::to_string(name.size()) + name.str(); }

/// A type that has been written once is referred to by its number from then on.
class Mangler {
public:
  explicit Mangler(bool abbreviates) : abbreviates_(abbreviates) {}

  std::string parametersOf(QualType function) {
    std::string text;
    for (const QualType parameter : function->parameters())
      text += !parameter->isPassedSize
                  ? mangle(parameter)
                  : "U" + counted(parameter->isDynamicSize
                                      ? "pass_dynamic_object_size" + std::to_string(parameter->objectSizeKind)
                                      : "pass_object_size" + std::to_string(parameter->objectSizeKind));
    if (function->isVariadic) text += 'z';
    return text.empty() ? "v" : text;
  }

private:
  std::string mangle(QualType type) {
    // In the order of TypeKind.
    constexpr llvm::StringRef Basic[] = {"v", "v", "b", "c", "a", "h", "s",     "t",     "i", "j", "l", "m",
                                         "x", "y", "n", "o", "",  "",  "DF16b", "DF16_", "f", "d", "e", "g"};
    if (!type.qualifiers() && type->kind < TypeKind::Pointer && !type->isEnum() && !type->isBitInt())
      return Basic[static_cast<size_t>(type->kind)].str();
    if (!abbreviates_) return mangleAnew(type);
    const std::string whole = Mangler(/*abbreviates=*/false).mangle(type);
    if (const size_t index = llvm::find(seen_, whole) - seen_.begin(); index < seen_.size())
      return "S" + (index ? llvm::toString(llvm::APInt(64, index - 1), 36, /*Signed=*/false) : "") + "_";
    std::string text = mangleAnew(type);
    seen_.push_back(whole);
    return text;
  }

  std::string mangleAnew(QualType type) {
    if (type.qualifiers())
      return std::string(type.qualifiers() & Restrict ? "r" : "") + (type.isVolatile() ? "V" : "") +
             (type.isConst() ? "K" : "") + mangle(type.unqualified());
    const std::string length = std::to_string(type->length);
    switch (type->kind) {
    case TypeKind::BitInt: return "DB" + length + "_";
    case TypeKind::UnsignedBitInt: return "DU" + length + "_";
    case TypeKind::Pointer: return type->isNullptr ? "Dn" : "P" + mangle(type->element);
    case TypeKind::Complex: return "C" + mangle(type->element);
    case TypeKind::Vector: return "Dv" + length + "_" + mangle(type->element);
    case TypeKind::Atomic: return "U7_Atomic" + mangle(type->element);
    case TypeKind::Array:
      return "A" + (type->hasLength && !type->lengthVariable ? length : "") + "_" + mangle(type->element);
    case TypeKind::Function: {
      const std::string result = mangle(type->element);
      return "F" + result + parametersOf(type) + "E";
    }
    default: break;
    }
    // A tag without a name goes by the first typedef name that it was given.
    while (type->alias && type->alias->written->alias) type = type->alias->written;
    return counted(type->tag->name ? type->tag->name->text()
                   : type->alias   ? type->alias->name->text()
                                   : "$_0");
  }

  bool abbreviates_;
  llvm::SmallVector<std::string> seen_;
};

} // namespace

std::string mangledName(const Function& function) {
  return (function.linkage == Linkage::Internal ? "_ZL" : "_Z") + counted(function.name->text()) +
         Mangler(/*abbreviates=*/true).parametersOf(function.type);
}

} // namespace trefoil::c
