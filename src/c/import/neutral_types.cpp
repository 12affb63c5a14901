#include "c/import/neutral_types.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/xxhash.h>

namespace trefoil::c {
namespace {

using Kind = foreign::Type::Kind;

Kind kindOf(const Type& type) {
  if (type.isVoid()) return Kind::Void;
  if (type.isBool()) return Kind::Bool;
  if (type.isInteger()) return type.kind <= TypeKind::UnsignedLongLong ? Kind::Integer : Kind::Other;
  if (TypeKind::Float <= type.kind && type.kind <= TypeKind::LongDouble) return Kind::Real;
  if (type.isPointer()) return Kind::Pointer;
  if (type.isArray()) return type.hasVariableSize ? Kind::Other : Kind::Array;
  if (type.isFunction()) return type.usesMsAbi || type.takesSizes ? Kind::Other : Kind::Function;
  return type.isRecord() ? Kind::Record : Kind::Other;
}

} // namespace

std::string NeutralTypes::identityOf(Location location) const {
  const Position position = sources_.positionOf(sources_.useOf(location));
  if (!position.file) return "";
  // The same file may be reached by several paths, and its inode is nothing to put into an object.
  return llvm::formatv("{0} {1}:{2}", llvm::xxh3_64bits(position.file->bytes.take_front(4096)), position.line,
                       position.column);
}

const foreign::Type* NeutralTypes::of(QualType type) {
  const auto [entry, isNew] = types_.try_emplace(type.get());
  foreign::Type& neutral = entry->second;
  if (!isNew) return &neutral;
  neutral = {.kind = kindOf(*type.get()),
             .spelling = spell(type.unqualified()),
             .isSigned = type->isSigned,
             .isCharacter = type->is(TypeKind::Char),
             .source = &source_,
             .original = type.get()};
  if (type->isComplete() && !type->isFunction()) {
    neutral.size = type->size();
    neutral.alignment = type->alignment();
  }
  if (neutral.is(Kind::Pointer) || neutral.is(Kind::Array) || neutral.is(Kind::Function)) {
    neutral.element = of(type->element);
    neutral.hasConstElement = type->element.isConst();
  }
  if (neutral.is(Kind::Function)) {
    neutral.isVariadic = type->isVariadic || !type->hasPrototype;
    for (const QualType parameter : type->parameters()) {
      const bool standsForMember =
          parameter->isRecord() && parameter->tag->isTransparent && !parameter->tag->fields.empty();
      neutral.parameters.push_back(of(standsForMember ? parameter->tag->fields.front().type : parameter));
    }
  }
  if (neutral.is(Kind::Record)) {
    const Tag& tag = *type->tag;
    neutral.identity = tag.name ? tag.name->text().str() : identityOf(tag.location);
    addFields(tag, 0, neutral);
  }
  return &neutral;
}

void NeutralTypes::addFields(const Tag& tag, uint64_t offset, foreign::Type& record) {
  record.fieldsOverlap |= tag.keyword == TokenKind::Union;
  for (const Field& field : tag.fields) {
    if (field.name)
      record.fields.push_back({field.name->text(), of(field.type), offset + field.offset,
                               field.isBitField ? field.firstBit : uint8_t{0},
                               field.isBitField ? field.width : uint8_t{0}});
    else if (field.isAnonymous() && field.type->isRecord())
      addFields(*field.type->tag, offset + field.offset, record);
  }
}

} // namespace trefoil::c
