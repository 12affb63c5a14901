#include "c/check/tags.h"

#include "c/check/conversions.h"
#include "c/check/derived_types.h"
#include "c/check/record_layout.h"
#include "c/check/redefinition.h"

namespace trefoil::c {
namespace {

/// A Field keeps its width in a byte.
constexpr unsigned MaxBitFieldWidth = 255;

bool fits(__int128 value, QualType type) {
  if (type->width() > 64) return value >= 0 || type->isSigned;
  return type->isSigned ? value >= llvm::minIntN(type->width()) && value <= llvm::maxIntN(type->width())
                        : value >= 0 && value <= llvm::maxUIntN(type->width());
}

bool haveSameBody(const Tag& first, const Tag& second);

bool areSameMembers(const Field& first, const Field& second) {
  return std::tie(first.name, first.offset, first.alignment, first.firstBit, first.width) ==
             std::tie(second.name, second.offset, second.alignment, second.firstBit, second.width) &&
         (first.isAnonymous() && second.isAnonymous() ? haveSameBody(*first.type->tag, *second.type->tag)
                                                      : areCompatible(first.type, second.type));
}

bool areSameEnumerators(const Enumerator* first, const Enumerator* second) {
  return first->name == second->name && first->value == second->value;
}

bool haveSameBody(const Tag& first, const Tag& second) {
  return first.keyword == second.keyword && first.type->kind == second.type->kind &&
         first.size == second.size && first.alignment == second.alignment &&
         std::ranges::equal(first.fields, second.fields, areSameMembers) &&
         std::ranges::equal(first.enumerators, second.enumerators, areSameEnumerators);
}

} // namespace

bool linkIfRepeated(Tag& tag, const Tag& earlier) {
  // Set first, for the members that point to the type itself.
  const Tag* before = std::exchange(tag.repeats, earlier.original());
  if (earlier.isComplete && haveSameBody(earlier, tag)) return true;
  tag.repeats = before;
  return false;
}

void recognizeRepeatedTag(Checker& checker, Tag& tag) {
  llvm::SmallVectorImpl<const Tag*>& known = checker.definedTags[tag.name];
  if (llvm::none_of(known,
                    [&](const Tag* earlier) { return earlier != &tag && linkIfRepeated(tag, *earlier); }))
    known.push_back(&tag);
  const Binding* own = tag.name->tag;
  const Tag* hidden =
      own && own->tag == &tag && checker.scopes.isInnermost(own->shadowed) ? own->shadowed->tag : nullptr;
  if (hidden && hidden->isComplete && hidden->keyword == tag.keyword &&
      hidden->original() != tag.original() && !isFromEarlierInput(checker, hidden->location))
    checker.report(rangeOfName(tag.name, tag.location), msg::Redefinition, tag.name)
        .note(rangeOfName(tag.name, hidden->location), msg::PreviousDeclaration);
}

Tag* checkTag(Checker& checker, const Token& keyword, Name* name, Location location, TagUse use) {
  const Binding* binding = name ? name->tag : nullptr;
  if (binding && isFromEarlierReading(checker, *binding->tag, location)) binding = nullptr;
  if (binding && (use == TagUse::Reference || checker.scopes.isInnermost(binding))) {
    Tag* known = binding->tag;
    const bool isRedefined = use == TagUse::Definition && known->hasBody;
    checker.env.undo.remember(*known);
    if (known->keyword == keyword.kind && !isRedefined) {
      if (use == TagUse::Definition) known->location = location;
      if (use == TagUse::Reference && known->isDeprecated && known->isComplete)
        checker.deprecatedUses.add(rangeOfName(name, location), name, known->location);
      return known;
    }
    const bool mayRepeat = checker.env.dialect.isC23() && known->keyword == keyword.kind && known->isComplete;
    if (use != TagUse::Definition || !(mayRepeat || isFromEarlierInput(checker, known->location)))
      checker
          .report(rangeOfName(name, location),
                  isRedefined && known->keyword == keyword.kind ? msg::Redefinition : msg::DifferentKind,
                  name)
          .note(rangeOfName(name, known->location), msg::PreviousDeclaration);
    if (use != TagUse::Definition) return known;
  }
  Tag* tag = checker.types.makeTag(keyword.kind, name, location);
  if (name) checker.scopes.bind(tag);
  return tag;
}

bool RecordBuilder::checkWidth(Field& field, const Expr& width) {
  if (!field.type->isInteger()) {
    checker_.report(rangeOfName(field.name, field.location), msg::WrongType, "a bit-field", "an integer",
                    field.type);
    return false;
  }
  const std::optional<llvm::APSInt> bits = checkIntegerConstant(checker_, width, "the width of a bit-field");
  if (!bits) return false;
  const unsigned minimum = field.name ? 1 : 0;
  const unsigned maximum = std::min(field.type->width(), MaxBitFieldWidth);
  if (*bits < minimum || *bits > maximum) {
    checker_.report(width.mark(), msg::BitFieldWidth, field.type, minimum, maximum);
    return false;
  }
  field.isBitField = true;
  field.width = bits->getZExtValue();
  return true;
}

void RecordBuilder::add(const Declaration& declaration, const Expr* width) {
  Field field{.name = declaration.name,
              .type = withLengthsFolded(checker_, declaration.type),
              .location = declaration.location,
              .alignment = declaration.attributes.alignment,
              .isPacked = declaration.attributes.has(Attribute::Packed),
              .isDeprecated = declaration.attributes.has(Attribute::Deprecated)};
  const QualType type = field.type;
  bool isValid = !type->isError();
  if (type->isFunction() || type->isVariablyModified) {
    checker_.report(declaration.nameRange(), msg::NotAllowedHere,
                    type->isFunction() ? "a function" : "a variable length", "in a struct or a union");
    isValid = false;
  }
  isValid = isValid &&
            (type->isArray() || checkComplete(checker_, type, declaration.nameRange(), "this member")) &&
            (!width || checkWidth(field, *width));
  if (!isValid) {
    tag_.isInvalid = true;
    return;
  }
  if (!fields_.empty() && !fields_.back().type->isComplete() && tag_.keyword == TokenKind::Struct)
    checker_.report(rangeOfName(fields_.back().name, fields_.back().location), msg::MisplacedFlexibleArray);
  const QualType base = baseElement(type);
  tag_.hasConstMember |= base.isConst() || (base->isRecord() && base->tag->hasConstMember);
  fields_.push_back(field);
}

void RecordBuilder::checkNames(llvm::ArrayRef<Field> fields, uint32_t stamp) {
  for (const Field& field : fields) {
    if (field.isAnonymous()) checkNames(field.type->tag->fields, stamp);
    if (field.name && std::exchange(field.name->listStamp, stamp) == stamp)
      checker_.report(rangeOfName(field.name, field.location), msg::DuplicateMember, field.name);
  }
}

void RecordBuilder::finish(const Attributes& attributes, uint32_t packing) {
  checkNames(fields_, ++checker_.listCount);
  if (attributes.has(Attribute::Packed))
    for (Field& field : fields_) field.isPacked = true;
  tag_.alignment = std::max(attributes.alignment, 1U);
  if (!layOutRecord(tag_, fields_, packing, MaxTypeSize, cTypesOf(checker_.env.target.triple)))
    checker_.report(rangeOfName(tag_.name, tag_.location), msg::TypeTooLarge);
  tag_.fields = checker_.arena.copy(fields_);
  tag_.isTransparent = attributes.has(Attribute::TransparentUnion) && tag_.keyword == TokenKind::Union;
  tag_.isDeprecated = attributes.has(Attribute::Deprecated);
  tag_.mayBeUnused = attributes.has(Attribute::Unused);
  tag_.mayAlias = attributes.has(Attribute::MayAlias);
  tag_.isComplete = true;
}

void EnumBuilder::add(const Token& name, const Attributes& attributes, const Expr* value) {
  TypeTable& types = checker_.types;
  bool isTooWide = false;
  if (const auto given =
          value ? checkIntegerConstant(checker_, *value, "the value of an enumerator") : std::nullopt) {
    isTooWide = (given->isNegative() ? given->getSignificantBits() : given->getActiveBits()) > 64;
    if (!isTooWide)
      next_ = given->isNegative() ? __int128{given->getSExtValue()} : __int128{given->getZExtValue()};
  }
  lowest_ = std::min(lowest_, next_);
  highest_ = std::max(highest_, next_);

  QualType type = hasFixedType_ ? tag_.type : types.intType();
  if (!hasFixedType_ && !fits(next_, type))
    type = value && value->type->isInteger() && value->type->size() <= 8
               ? value->type.unqualified()
               : types.integer(8, next_ <= INT64_MAX);
  if (isTooWide || !fits(next_, type))
    checker_.report(name, msg::EnumeratorOutOfRange, name.name, isTooWide ? types.integer(8, true) : type);
  enumerators_.push_back(checker_.arena.make<Enumerator>(
      Decl{DeclKind::Enumerator, name.location, name.name, type}, static_cast<uint64_t>(next_++), &tag_,
      attributes.has(Attribute::Deprecated), attributes.has(Attribute::Unused)));
  // A second definition of the enum is judged as a whole.
  const Enumerator* previous = as<Enumerator>(lookUp(name.name));
  if (previous && tag_.name && previous->owner != &tag_ && previous->owner->name == tag_.name)
    checker_.scopes.bind(enumerators_.back());
  else
    bindUnique(checker_, *enumerators_.back());
}

void EnumBuilder::finish(const Attributes& attributes) {
  tag_.enumerators = checker_.arena.copy(enumerators_);
  tag_.isDeprecated = attributes.has(Attribute::Deprecated);
  tag_.mayBeUnused = attributes.has(Attribute::Unused);
  tag_.isFlagEnum = attributes.has(Attribute::FlagEnum);
  if (hasFixedType_) return;
  TypeTable& types = checker_.types;
  QualType underlying;
  for (uint64_t size = attributes.has(Attribute::Packed) || checker_.env.source.shortEnums ? 1 : 4; size <= 8;
       size *= 2) {
    underlying = types.integer(size, lowest_ < 0);
    if (fits(lowest_, underlying) && fits(highest_, underlying)) break;
  }
  if (attributes.has(Attribute::Mode))
    underlying = checkMode(checker_, underlying, attributes.operands().mode, tag_.location);
  fixUnderlyingType(checker_, tag_, underlying, tag_.location);
  if (attributes.alignment) tag_.type->ownAlignment = attributes.alignment;
  if (fits(lowest_, types.intType()) && fits(highest_, types.intType())) return;
  for (Enumerator* enumerator : enumerators_) enumerator->type = tag_.type;
}

void fixUnderlyingType(Checker& checker, Tag& tag, QualType type, Mark mark) {
  if (!type->isInteger() || type->isBitInt() || type->size() > 8) {
    if (!type->isError())
      checker.report(mark, msg::WrongType, "the type of an enum", "an integer of at most 64 bits", type);
    type = checker.types.intType();
  }
  if (tag.isComplete && type->kind != tag.type->kind)
    checker.report(mark, msg::WrongType, "the type of this enum", "as it was before", type);
  checker.types.setUnderlyingType(tag, type);
  tag.isComplete = true;
}

} // namespace trefoil::c
