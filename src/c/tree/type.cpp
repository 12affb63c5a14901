#include "c/tree/type.h"

#include "c/tree/decl.h"

namespace trefoil::c {
namespace {

using enum TypeKind;

bool hasConstantLength(QualType array) {
  return array->hasLength && !array->lengthVariable && (array->length != 0 || !array->hasVariableSize);
}

/// A transparent union may stand in one declaration where its member stands in another.
bool areParametersCompatible(QualType first, QualType second) {
  const auto standsFor = [](QualType transparent, QualType member) {
    return transparent->is(Union) && transparent->tag->isTransparent &&
           llvm::any_of(transparent->tag->fields,
                        [&](const Field& field) { return areCompatible(field.type.unqualified(), member); });
  };
  return areCompatible(first, second) || standsFor(first, second) || standsFor(second, first);
}

bool areFunctionsCompatible(QualType first, QualType second) {
  if (!areCompatible(first->element, second->element) || first->usesMsAbi != second->usesMsAbi) return false;
  if (first->hasPrototype && second->hasPrototype)
    return first->isVariadic == second->isVariadic &&
           std::ranges::equal(first->parameters(), second->parameters(), areParametersCompatible);
  // A call without a prototype promotes its arguments, so the other type must expect that.
  const QualType other = first->hasPrototype ? first : second;
  const auto isPromoted = [](QualType type) {
    return type->is(Float) || (type->isInteger() && type->kind < Int);
  };
  return !other->hasPrototype || (!other->isVariadic && llvm::none_of(other->parameters(), isPromoted));
}

std::string qualifierWords(unsigned qualifiers) {
  return std::string(qualifiers & Const ? "const " : "") + (qualifiers & Volatile ? "volatile " : "") +
         (qualifiers & Restrict ? "restrict " : "");
}

std::string spellAround(QualType type, std::string inner, bool keepsTypedefs);

std::string specifierWords(QualType type, bool keepsTypedefs) {
  constexpr const char* Names[] = {"<error>",     "void",
                                   "_Bool",       "char",
                                   "signed char", "unsigned char",
                                   "short",       "unsigned short",
                                   "int",         "unsigned int",
                                   "long",        "unsigned long",
                                   "long long",   "unsigned long long",
                                   "__int128",    "unsigned __int128",
                                   "_BitInt",     "unsigned _BitInt",
                                   "__bf16",      "_Float16",
                                   "float",       "double",
                                   "long double", "__float128"};
  if (type->hasC23Name) return "bool";
  if (type->isNullptr) return "nullptr_t";
  if (type->isBitInt())
    return Names[static_cast<size_t>(type->kind)] + ("(" + std::to_string(type->length) + ")");
  if (type->isComplex()) return "_Complex " + spellAround(type->element, "", keepsTypedefs);
  if (type->isAtomic()) return "_Atomic(" + spellAround(type->element, "", keepsTypedefs) + ")";
  if (type->isVector())
    return spellAround(type->element, "", keepsTypedefs) +
           (type->isExtVector ? " __attribute__((ext_vector_type(" + std::to_string(type->length)
                              : " __attribute__((vector_size(" + std::to_string(type->size())) +
           ")))";
  if (!type->tag) return Names[static_cast<size_t>(type->kind)];
  return spelling(type->tag->keyword).str() + " " + diagnosticText(type->tag->name);
}

std::string parameterList(QualType function, bool keepsTypedefs) {
  if (!function->hasPrototype) return "()";
  std::string list;
  // Written out, a few typedefs of functions that take one another could fill all memory.
  constexpr size_t MaxExpandedSize = 300;
  for (const QualType parameter : function->parameters()) {
    if (!keepsTypedefs && list.size() > MaxExpandedSize) return "(" + list + ", <more>)";
    list += (list.empty() ? "" : ", ") + spellAround(parameter, "", keepsTypedefs);
  }
  if (function->isVariadic) list += list.empty() ? "..." : ", ...";
  return "(" + (list.empty() ? "void" : list) + ")";
}

/// Builds a declarator from the inside out.
std::string spellAround(QualType type, std::string inner, bool keepsTypedefs) {
  const auto usesAlias = [&] {
    return type->alias && (keepsTypedefs || (!type->element && type->tag && !type->tag->name));
  };
  const auto isDerived = [&] {
    return (type->isPointer() && !type->isNullptr) || type->isArray() || type->isFunction();
  };
  for (; isDerived() && !usesAlias(); type = type->element) {
    if (type->isPointer()) {
      inner = "*" + llvm::StringRef(qualifierWords(type.qualifiers()) + inner).rtrim().str();
      continue;
    }
    if (inner.starts_with('*')) inner = "(" + inner + ")";
    if (type->isFunction())
      inner += parameterList(type, keepsTypedefs) + (type->usesMsAbi ? " __attribute__((ms_abi))" : "");
    else
      inner += hasConstantLength(type) ? "[" + std::to_string(type->length) + "]"
               : type->hasLength       ? "[*]"
                                       : "[]";
  }
  const std::string head = usesAlias()
                               ? qualifierWords(type.qualifiers() & ~type->alias->type.qualifiers()) +
                                     type->alias->name->text().str()
                               : qualifierWords(type.qualifiers()) + specifierWords(type, keepsTypedefs);
  return head + (inner.empty() || inner.starts_with('[') ? "" : " ") + inner;
}

} // namespace

bool areCompatible(QualType first, QualType second) {
  if (first == second || first->isError() || second->isError()) return true;
  if (first->kind != second->kind || first.qualifiers() != second.qualifiers()) return false;
  switch (first->kind) {
  case Pointer:
    return first->isNullptr == second->isNullptr && areCompatible(first->element, second->element);
  case BitInt:
  case UnsignedBitInt: return first->length == second->length;
  case Complex:
  case Vector:
  case Atomic: return first->length == second->length && areCompatible(first->element, second->element);
  case Array:
    return areCompatible(first->element, second->element) &&
           (!hasConstantLength(first) || !hasConstantLength(second) || first->length == second->length);
  case TypeKind::Function: return areFunctionsCompatible(first, second);
  default: return !first->tag || !second->tag || first->tag->original() == second->tag->original();
  }
}

std::string spell(QualType type, llvm::StringRef name) { return spellAround(type, name.str(), true); }

std::string diagnosticText(QualType type) {
  const std::string written = spell(type);
  const std::string meant = spellAround(type, "", false);
  return "'" + written + (written == meant ? "'" : "' (that is, '" + meant + "')");
}

} // namespace trefoil::c
