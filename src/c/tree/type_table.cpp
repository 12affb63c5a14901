#include "c/tree/type_table.h"

#include <llvm/ADT/APFloat.h>

namespace trefoil::c {

namespace {
using enum TypeKind;
}

TypeTable::TypeTable(Environment& env) : arena_(env.arena) {
  const auto define = [&](TypeKind kind, uint32_t size, bool isSigned = false) {
    basic_[static_cast<size_t>(kind)] = {
        .kind = kind, .isSigned = isSigned, .ownAlignment = size, .ownSize = size};
  };
  for (const TypeKind kind : {Error, Void, Bool}) define(kind, 1);
  basic_[static_cast<size_t>(Bool)].hasC23Name = env.dialect.isC23();
  define(Char, 1, !env.source.unsignedChar);
  for (const auto& [kind, size] :
       {std::pair{SignedChar, 1}, {Short, 2}, {Int, 4}, {Long, 8}, {LongLong, 8}, {Int128, 16}}) {
    define(kind, size, true);
    define(static_cast<TypeKind>(static_cast<int>(kind) + 1), size);
  }
  define(Float, 4);
  define(Double, 8);
  define(LongDouble, 16);
  vaList_ = makeVaList(env.names);
}

QualType TypeTable::makeVaList(Names& names) {
  Tag* tag = makeTag(TokenKind::Struct, names.intern("__va_list_tag"), {});
  const QualType pointer = pointerTo(voidType());
  tag->fields = arena_.copy(std::array<Field, 4>{{
      {.name = names.intern("gp_offset"), .type = basic(UnsignedInt), .offset = 0},
      {.name = names.intern("fp_offset"), .type = basic(UnsignedInt), .offset = 4},
      {.name = names.intern("overflow_arg_area"), .type = pointer, .offset = 8},
      {.name = names.intern("reg_save_area"), .type = pointer, .offset = 16},
  }});
  tag->size = 24;
  tag->alignment = 8;
  tag->hasBody = tag->isComplete = true;
  return arrayOf(tag->type, 1);
}

QualType TypeTable::integer(uint64_t size, bool isSigned) const {
  return &*std::find_if(basic(SignedChar).get(), basic(UnsignedInt128).get(),
                        [&](const Type& type) { return type.ownSize == size && type.isSigned == isSigned; });
}

QualType TypeTable::makePointer(QualType pointee) {
  if (pointee->isError()) return error();
  return pointee->firstPointer = arena_.make<Type>(Type{.kind = Pointer,
                                                        .isVariablyModified = pointee->isVariablyModified,
                                                        .ownAlignment = 8,
                                                        .ownSize = 8,
                                                        .element = pointee,
                                                        .nextPointer = pointee->firstPointer});
}

Type* TypeTable::makeArray(QualType element) {
  return arena_.make<Type>(Type{.kind = Array,
                                .isVariablyModified = element->isVariablyModified,
                                .hasVariableSize = element->hasVariableSize,
                                .ownAlignment = element->alignment(),
                                .element = element});
}

QualType TypeTable::arrayOf(QualType element, uint64_t length) {
  const Type*& known = arrays_[{element.key(), length}];
  if (known) return known;
  Type* array = makeArray(element);
  array->hasLength = true;
  array->length = length;
  array->ownSize = element->size() * length;
  return known = array;
}

QualType TypeTable::variableArrayOf(QualType element, Variable* length) {
  Type* array = makeArray(element);
  array->hasLength = array->hasVariableSize = array->isVariablyModified = true;
  array->lengthVariable = length;
  return array;
}

QualType TypeTable::function(QualType result, llvm::ArrayRef<QualType> parameters, bool hasPrototype,
                             bool isVariadic) {
  Type* type = arena_.make<Type>(Type{.kind = Function,
                                      .hasPrototype = hasPrototype,
                                      .isVariadic = isVariadic,
                                      .ownAlignment = 4,
                                      .ownSize = 1,
                                      .element = result.unqualified(),
                                      .length = parameters.size()});
  type->parameterTypes = arena_.copy(parameters).data();
  return type;
}

Tag* TypeTable::makeTag(TokenKind keyword, Name* name, Location location) {
  Tag* tag = arena_.make<Tag>(Tag{.keyword = keyword, .name = name, .location = location});
  if (keyword == TokenKind::Enum) {
    tag->type = incompleteEnums_.emplace_back(copy(basic(UnsignedInt)));
  } else {
    tag->type = arena_.make<Type>();
    tag->type->kind = keyword == TokenKind::Struct ? Struct : Union;
  }
  tag->type->tag = tag;
  return tag;
}

Type* TypeTable::copy(QualType type) {
  Type* result = arena_.make<Type>(*type.get());
  result->firstPointer = result->nextPointer = nullptr;
  if (type->isEnum() && !type->isComplete()) incompleteEnums_.push_back(result);
  return result;
}

void TypeTable::setUnderlyingType(Tag& tag, QualType underlying) {
  for (Type* type : incompleteEnums_) {
    if (type->tag != &tag) continue;
    type->kind = underlying->kind;
    type->isSigned = underlying->isSigned;
    type->ownAlignment = type->ownSize = underlying->ownSize;
  }
  llvm::erase_if(incompleteEnums_, [&](const Type* type) { return type->tag == &tag; });
}

QualType TypeTable::withElement(QualType array, QualType element) {
  if (element == array->element) return array;
  Type* result = copy(array);
  result->element = element;
  result->alias = nullptr;
  return result;
}

QualType TypeTable::withoutQualifiers(QualType type) {
  return type->isArray() ? withElement(type, withoutQualifiers(type->element)) : type.unqualified();
}

QualType TypeTable::composite(QualType first, QualType second) {
  if (first == second || first->kind != second->kind || !first->element) return first;
  const QualType element = composite(first->element, second->element);
  if (first->isPointer())
    return element == first->element ? first : qualified(pointerTo(element), first.qualifiers());
  if (first->isArray()) {
    const bool secondKnowsMore =
        second->hasLength && (!first->hasLength || (first->hasVariableSize && !second->hasVariableSize));
    return withElement(secondKnowsMore ? second : first, element);
  }
  if (!first->hasPrototype || !second->hasPrototype)
    return withElement(second->hasPrototype ? second : first, element);

  llvm::SmallVector<QualType> parameters;
  for (const auto [a, b] : llvm::zip(first->parameters(), second->parameters()))
    parameters.push_back(composite(a, b));
  if (element == first->element && first->parameters().equals(parameters)) return first;
  return function(element, parameters, true, first->isVariadic);
}

const llvm::fltSemantics& floatFormat(QualType type) {
  if (type->is(Float)) return llvm::APFloat::IEEEsingle();
  return type->is(Double) ? llvm::APFloat::IEEEdouble() : llvm::APFloat::x87DoubleExtended();
}

} // namespace trefoil::c
