#include "c/tree/type_table.h"

#include "target/c_types.h"

#include <llvm/ADT/APFloat.h>

namespace trefoil::c {

namespace {
using enum TypeKind;
}

TypeTable::TypeTable(Environment& env) : arena_(env.arena), isAArch64_(env.target.triple.isAArch64()) {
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
    define(unsignedPartner(kind), size);
  }
  define(BFloat16, 2);
  define(Float16, 2);
  define(Float, 4);
  define(Double, 8);
  define(LongDouble, 16);
  define(Float128, 16);
  Type& quad = basic_[static_cast<size_t>(Float128)];
  quad.isQuad = true;
  const CTypeFacts& facts = cTypesOf(env.target.triple);
  if (facts.hasQuadLongDouble) { // The two names then mean one type.
    quad.kind = LongDouble;
    basic_[static_cast<size_t>(LongDouble)] = quad;
  }
  vaList_ = facts.hasArrayVaList ? makeArrayVaList(env.names) : makeStructVaList(env.names);
}

QualType TypeTable::makeVaListRecord(Name* name, llvm::ArrayRef<Field> fields) {
  Tag* tag = makeTag(TokenKind::Struct, name, {});
  tag->fields = arena_.copy(fields);
  tag->size = fields.back().offset + fields.back().type->size();
  tag->alignment = 8;
  tag->hasBody = tag->isComplete = true;
  return tag->type;
}

QualType TypeTable::makeArrayVaList(Names& names) {
  const QualType pointer = pointerTo(voidType());
  const Field fields[] = {{.name = names.intern("gp_offset"), .type = basic(UnsignedInt), .offset = 0},
                          {.name = names.intern("fp_offset"), .type = basic(UnsignedInt), .offset = 4},
                          {.name = names.intern("overflow_arg_area"), .type = pointer, .offset = 8},
                          {.name = names.intern("reg_save_area"), .type = pointer, .offset = 16}};
  return arrayOf(makeVaListRecord(names.intern("__va_list_tag"), fields), 1);
}

QualType TypeTable::makeStructVaList(Names& names) {
  const QualType pointer = pointerTo(voidType());
  const Field fields[] = {{.name = names.intern("__stack"), .type = pointer, .offset = 0},
                          {.name = names.intern("__gr_top"), .type = pointer, .offset = 8},
                          {.name = names.intern("__vr_top"), .type = pointer, .offset = 16},
                          {.name = names.intern("__gr_offs"), .type = intType(), .offset = 24},
                          {.name = names.intern("__vr_offs"), .type = intType(), .offset = 28}};
  return makeVaListRecord(names.intern("__va_list"), fields);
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

QualType TypeTable::intern(const Type& type) {
  const Type*& known =
      interned_[{static_cast<unsigned>(type.kind) * 2 + type.isExtVector, type.element.key(), type.length}];
  if (!known) known = arena_.make<Type>(type);
  return known;
}

QualType TypeTable::nullptrType() {
  return intern({.kind = Pointer, .isNullptr = true, .ownAlignment = 8, .ownSize = 8, .element = voidType()});
}

QualType TypeTable::bitInteger(uint64_t width, bool isSigned) {
  // Beyond the widest unit, both ABIs take an array of such units.
  const uint64_t bytes = llvm::divideCeil(width, 8);
  const uint32_t unit = std::min<uint64_t>(llvm::bit_ceil(bytes), isAArch64_ ? 16 : 8);
  return intern({.kind = isSigned ? BitInt : UnsignedBitInt,
                 .isSigned = isSigned,
                 .ownAlignment = unit,
                 .ownSize = llvm::alignTo(bytes, unit),
                 .length = width});
}

QualType TypeTable::complexOf(QualType element) {
  return intern({.kind = Complex,
                 .ownAlignment = element->alignment(),
                 .ownSize = 2 * element->size(),
                 .element = element.unqualified(),
                 .length = 2});
}

QualType TypeTable::vectorOf(QualType element, uint64_t length, bool isExtVector) {
  const uint64_t size = llvm::bit_ceil(element->size() * length);
  const uint32_t alignment = isAArch64_ ? std::min<uint64_t>(size, 16) : size;
  return intern({.kind = Vector,
                 .isExtVector = isExtVector,
                 .ownAlignment = alignment,
                 .ownSize = size,
                 .element = element.unqualified(),
                 .length = length});
}

QualType TypeTable::atomicOf(QualType value) {
  // What one instruction could reach is padded and aligned so that it can.
  const bool isSmall = value->size() <= 16;
  const uint64_t size = isSmall ? llvm::bit_ceil(value->size()) : value->size();
  return intern({.kind = Atomic,
                 .isVariablyModified = value->isVariablyModified,
                 .ownAlignment = isSmall ? static_cast<uint32_t>(size) : value->alignment(),
                 .ownSize = size,
                 .element = value.unqualified()});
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
  Type* type = arena_.make<Type>(
      Type{.kind = Function,
           .hasPrototype = hasPrototype,
           .isVariadic = isVariadic,
           .takesSizes = llvm::any_of(parameters, [](QualType parameter) { return parameter->isPassedSize; }),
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
  if (first == second || first->kind != second->kind || !first->element || first->hasLanes() ||
      first->isAtomic())
    return first;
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
  Type* result = copy(withElement(first, element));
  result->parameterTypes = arena_.copy(parameters).data();
  result->alias = nullptr;
  return result;
}

const llvm::fltSemantics& floatFormat(QualType type) {
  if (type->is(Float)) return llvm::APFloat::IEEEsingle();
  if (type->is(Float16)) return llvm::APFloat::IEEEhalf();
  if (type->is(BFloat16)) return llvm::APFloat::BFloat();
  if (type->isQuad) return llvm::APFloat::IEEEquad();
  return type->is(Double) ? llvm::APFloat::IEEEdouble() : llvm::APFloat::x87DoubleExtended();
}

} // namespace trefoil::c
