#include "c/lower/debug_types.h"

namespace trefoil::c {
namespace {

namespace dwarf = llvm::dwarf;

llvm::StringRef textOf(const Name* name) { return name ? name->text() : ""; }

} // namespace

llvm::DIType* DebugTypes::describe(QualType type) {
  if (llvm::DIType* known = types_.lookup(type.key())) return known;
  llvm::DIType* description = describeAnew(type);
  return types_[type.key()] = description;
}

llvm::DIType* DebugTypes::describeAnew(QualType type) {
  if (const unsigned own = type.qualifiers() & ~(type->alias ? type->alias->type.qualifiers() : 0)) {
    const auto [qualifier, tag] = own & Const      ? std::pair(Const, dwarf::DW_TAG_const_type)
                                  : own & Volatile ? std::pair(Volatile, dwarf::DW_TAG_volatile_type)
                                                   : std::pair(Restrict, dwarf::DW_TAG_restrict_type);
    return createQualifiedType(tag, describe({type.get(), type.qualifiers() & ~qualifier}));
  }
  if (const Typedef* alias = type->alias) {
    const Line line = lineOf(alias->location);
    return createTypedef(describe(alias->written), alias->name->text(), line.file, line.number, nullptr);
  }
  if (type->isVoid()) return nullptr;
  if (type->isNullptr) return createUnspecifiedType("nullptr_t");
  if (type->isAtomic()) return createQualifiedType(dwarf::DW_TAG_atomic_type, describe(type->element));
  if (type->isVector())
    return createVectorType(type->size() * 8, 0, describe(type->element),
                            getOrCreateArray(getOrCreateSubrange(0, static_cast<int64_t>(type->length))));
  if (type->isPointer()) return createPointerType(describe(type->element), type->width());
  if (type->isArray()) return describeArray(type);
  if (type->isFunction()) return describeSignature(type);
  if (type->isRecord()) return describeRecord(*type->tag);
  return type->isEnum() ? describeEnum(*type->tag) : describeBasic(type);
}

llvm::DIType* DebugTypes::describeBasic(QualType type) {
  dwarf::TypeKind encoding = type->isSigned ? dwarf::DW_ATE_signed : dwarf::DW_ATE_unsigned;
  if (type->size() == 1 && !type->isBitInt())
    encoding = type->isSigned ? dwarf::DW_ATE_signed_char : dwarf::DW_ATE_unsigned_char;
  if (type->isBool()) encoding = dwarf::DW_ATE_boolean;
  if (type->isFloating()) encoding = dwarf::DW_ATE_float;
  if (type->isComplex())
    encoding = type->element->isFloating() ? dwarf::DW_ATE_complex_float : dwarf::DW_ATE_lo_user;
  const Type plain{.kind = type->kind, .element = type->element, .length = type->length};
  return createBasicType(spell(&plain), type->size() * 8, encoding);
}

llvm::DIType* DebugTypes::describeArray(QualType type) {
  llvm::SmallVector<llvm::Metadata*> dimensions;
  QualType element = type;
  do {
    if (llvm::DILocalVariable* length = arrayLengths_.lookup(element->lengthVariable))
      dimensions.push_back(getOrCreateSubrange(0, length));
    else
      dimensions.push_back(getOrCreateSubrange(
          0, element->hasLength && !element->lengthVariable ? static_cast<int64_t>(element->length) : -1));
    element = element->element;
  } while (element->isArray() && !element->alias);
  return createArrayType(type->size() * 8, 0, describe(element), getOrCreateArray(dimensions));
}

llvm::DISubroutineType* DebugTypes::describeSignature(QualType function) {
  llvm::SmallVector<llvm::Metadata*> parts{describe(function->element)};
  for (const QualType parameter : function->parameters()) parts.push_back(describe(parameter));
  if (function->isVariadic || !function->hasPrototype) parts.push_back(createUnspecifiedParameter());
  return createSubroutineType(getOrCreateTypeArray(parts));
}

llvm::DIType* DebugTypes::describeEnum(const Tag& tag) {
  llvm::SmallVector<llvm::Metadata*> values;
  for (const Enumerator* enumerator : tag.enumerators)
    values.push_back(createEnumerator(enumerator->name->text(), enumerator->value, !tag.type->isSigned));
  const Line line = lineOf(tag.location);
  return createEnumerationType(nullptr, textOf(tag.name), line.file, line.number, tag.type->size() * 8, 0,
                               getOrCreateArray(values), describeBasic(tag.type));
}

llvm::DIType* DebugTypes::describeRecord(const Tag& tag) {
  const Line line = lineOf(tag.location);
  const auto kind = tag.keyword == TokenKind::Union ? dwarf::DW_TAG_union_type : dwarf::DW_TAG_structure_type;
  if (!tag.isComplete) return createForwardDecl(kind, textOf(tag.name), nullptr, line.file, line.number);

  // It is known before its members are described, since they may point back at it.
  llvm::DICompositeType* record = llvm::MDNode::replaceWithDistinct(llvm::TempDICompositeType(
      createReplaceableCompositeType(kind, textOf(tag.name), nullptr, line.file, line.number, 0, tag.size * 8,
                                     0, llvm::DINode::FlagZero)));
  types_[QualType(tag.type).key()] = record;
  llvm::SmallVector<llvm::Metadata*> members;
  for (const Field& field : tag.fields) {
    if (field.isPadding()) continue;
    const Line at = lineOf(field.location);
    const uint64_t offset = field.offset * 8;
    llvm::DIType* type = describe(field.type);
    members.push_back(
        field.isBitField
            ? createBitFieldMemberType(record, textOf(field.name), at.file, at.number, field.width,
                                       offset + field.firstBit, offset, llvm::DINode::FlagZero, type)
            : createMemberType(record, textOf(field.name), at.file, at.number, field.type->size() * 8, 0,
                               offset, llvm::DINode::FlagZero, type));
  }
  replaceArrays(record, getOrCreateArray(members));
  return record;
}

llvm::DILocalVariable* DebugTypes::describeLocal(const Variable& variable, llvm::DIScope* scope,
                                                 unsigned position) {
  const Line line = lineOf(variable.location);
  llvm::DIType* type = describe(variable.type);
  const bool preserve = unit()->isOptimized();
  if (position)
    return createParameterVariable(scope, textOf(variable.name), position, line.file, line.number, type,
                                   preserve);
  if (variable.name)
    return createAutoVariable(scope, variable.name->text(), line.file, line.number, type, preserve);
  return arrayLengths_[&variable] =
             createAutoVariable(scope, "__vla_length" + std::to_string(variable.index), line.file,
                                line.number, type, preserve, llvm::DINode::FlagArtificial);
}

void DebugTypes::describeGlobal(const Variable& variable, llvm::GlobalVariable& global,
                                llvm::DIScope* scope) {
  const Line line = lineOf(variable.location);
  global.addDebugInfo(createGlobalVariableExpression(scope ? scope : unit(), variable.name->text(), "",
                                                     line.file, line.number, describe(variable.type),
                                                     global.hasLocalLinkage()));
}

} // namespace trefoil::c
