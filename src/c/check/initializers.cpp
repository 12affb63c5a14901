#include "c/check/initializers.h"

#include "c/check/constexpr.h"
#include "c/check/conversions.h"
#include "c/check/declarations.h"
#include "c/check/derived_types.h"
#include "c/check/operands.h"
#include "c/tree/side_effects.h"

namespace trefoil::c {
namespace {

using Entry = InitializerList::Entry;

constexpr uint64_t MaxRangeLength = uint64_t{1} << 24;
constexpr uint64_t MaxValuesInRanges = uint64_t{1} << 26;

InitializerList* makeList(Checker& checker, QualType type, Mark mark) {
  return checker.make<InitializerList>(ExprKind::InitializerList, type.unqualified(), mark);
}

bool isStringFor(const Expr& value, QualType array) {
  if (value.kind != ExprKind::String || !array->isArray()) return false;
  const QualType unit = value.type->element.unqualified();
  const QualType element = array->element.unqualified();
  return unit->size() == 1 ? element->isInteger() && element->size() == 1 && !element->isBool()
                           : areCompatible(unit, element);
}

Expr* fitString(Checker& checker, Expr* string, QualType array) {
  const uint64_t length = string->type->length;
  if (array->hasLength && array->length < length - 1)
    checker.report(string->mark(), msg::StringTooLong, array);
  string->type = array->hasLength ? array : checker.types.arrayOf(array->element, length);
  return string;
}

/// Reports unless an object of this type can have an initializer.
bool checkInitializable(Checker& checker, QualType type, Mark mark) {
  if (!type->isFunction())
    return !type->isError() &&
           (type->isArray() || checkComplete(checker, type, mark, "what this initializes"));
  checker.report(mark, msg::NotAllowedHere, "an initializer", "for a function");
  return false;
}

/// Whether braces list its parts.
bool hasParts(QualType type) { return type->isAggregate() || type->hasLanes(); }

uint64_t countValues(const Expr& value) {
  const auto* list = as<InitializerList>(&value);
  if (!list) return 1;
  // A range repeats one value, which is counted once.
  const Expr* previous = nullptr;
  uint64_t each = 0;
  uint64_t total = 0;
  for (const Entry& entry : list->entries) {
    if (std::exchange(previous, entry.value) != entry.value) each = countValues(*entry.value);
    total += each;
  }
  return std::max<uint64_t>(total, 1);
}

} // namespace

Expr* asAtomicInitializer(Checker& checker, Expr* value, QualType type) {
  return value->isError() ? value : checker.makeCast(value, type.unqualified(), value->mark());
}

Expr* checkInitializer(Checker& checker, Expr* value, QualType type) {
  if (LLVM_UNLIKELY(checker.isInConstexpr) && type->isScalar())
    checkConstexprValue(checker, *toValue(checker, value), type);
  if (type->isValue()) return convertImplicitly(checker, value, type, Conversion::Initialization);
  if (type->isAtomic())
    return asAtomicInitializer(checker, checkInitializer(checker, value, type->element), type);
  if (value->isError() || !checkInitializable(checker, type, value->mark())) return checker.errorExpr();
  if (!type->isArray()) return convertImplicitly(checker, value, type, Conversion::Initialization);
  if (isStringFor(*value, type) && !type->hasVariableSize) return fitString(checker, value, type);
  if (value->kind == ExprKind::CompoundLiteral &&
      areCompatible(checker.types.withoutQualifiers(value->type), checker.types.withoutQualifiers(type)))
    return as<Variable>(symbolOf(*value))->initializer;
  return checker.fail(value->mark(), msg::NeedsBraces, type);
}

const Expr* flexibleArrayOf(const Expr& initializer) {
  const auto* list = as<InitializerList>(&initializer);
  if (!list || !list->type->isRecord() || !list->type->tag->hasFlexibleArray() || list->entries.empty())
    return nullptr;
  const Entry& last = list->entries.back();
  return last.index + 1 == list->type->tag->fields.size() && last.value->type->size() != 0 ? last.value
                                                                                           : nullptr;
}

void refuseFlexibleArray(Checker& checker, const Expr* value) {
  if (value) checker.report(value->mark(), msg::NotAllowedHere, "initializing a flexible array", "here");
}

Expr* makeUnionValue(Checker& checker, QualType type, uint64_t member, Expr* value, Mark mark) {
  InitializerList* list = makeList(checker, type, mark);
  ListEditor(checker.arena).slotFor(*list, member) = value;
  return list;
}

Expr* checkCompoundLiteral(Checker& checker, const Declaration& declaration, Expr* initializer, Mark mark) {
  if (initializer->isError()) return initializer;
  const StorageClass storageClass = declaration.storageClass;
  const bool isLasting = checker.scopes.isAtFileScope() || storageClass == StorageClass::Static;
  if (declaration.type->hasVariableSize)
    return checker.fail(mark, msg::NotAllowedHere, "a variable length", "in a compound literal");
  const bool fitsClass = storageClass == StorageClass::None ||
                         storageClass == (isLasting ? StorageClass::Static : StorageClass::Register);
  if (!fitsClass || declaration.isInline || (declaration.isThreadLocal && !isLasting))
    return checker.fail(mark, msg::NotAllowedHere, "this storage class", "in this compound literal");
  if (declaration.isConstexpr) checkConstexprDeclaration(checker, declaration, /*hasInitializer=*/true);
  Variable* variable = makeVariable(checker, nullptr, mark.caret, declaration.type,
                                    declaration.isThreadLocal ? Storage::Thread
                                    : isLasting               ? Storage::Static
                                                              : Storage::Automatic);
  variable->attributes.alignment = declaration.attributes.alignment;
  variable->isConstexpr = declaration.isConstexpr;
  variable->isRegister = storageClass == StorageClass::Register;
  variable->isAddressTaken = true;
  finishVariable(checker, *variable, initializer);
  Expr* literal = makeReference(checker, *variable, mark);
  literal->kind = ExprKind::CompoundLiteral;
  return literal;
}

ListBuilder::ListBuilder(Checker& checker, QualType type, Location open)
    : checker_(checker), type_(checkInitializable(checker, type, open) ? type : checker.types.error()),
      list_(makeList(checker, type_, open)), editor_(checker.arena) {
  if (!hasParts(type_)) return;
  path_.push_back({type_, 0, 0});
  settle();
}

QualType ListBuilder::currentType() const {
  if (path_.empty()) return type_;
  const Step& step = path_.back();
  return step.aggregate->isRecord() ? step.aggregate->tag->fields[step.first].type : step.aggregate->element;
}

/// Moves past padding and out of finished parts. At the end of the whole object the path is left empty.
void ListBuilder::settle() {
  while (!path_.empty()) {
    Step& step = path_.back();
    const QualType aggregate = step.aggregate;
    if (aggregate->isRecord()) {
      const llvm::ArrayRef<Field> fields = aggregate->tag->fields;
      while (step.first < fields.size() && fields[step.first].isPadding()) step.last = ++step.first;
      if (step.first < fields.size()) return;
    } else if (!aggregate->isComplete() || step.first < aggregate->length) {
      return;
    }
    path_.pop_back();
    moveOn();
  }
}

void ListBuilder::moveOn() {
  if (path_.empty()) return;
  Step& step = path_.back();
  step.first = step.last =
      step.aggregate->is(TypeKind::Union) ? step.aggregate->tag->fields.size() : step.last + 1;
}

void ListBuilder::beginDesignation() {
  list_->hasDesignator = true;
  path_.clear();
  isLost_ = type_->isError();
}

void ListBuilder::designateMember(const Token& name) {
  if (isLost_) return;
  if (!currentType()->isRecord()) checker_.report(name, msg::InvalidDesignator, currentType());
  const MemberPath members =
      currentType()->isRecord() ? findMember(checker_, currentType(), name) : MemberPath();
  isLost_ = members.empty();
  for (const Field* field : members) {
    const uint64_t index = field - currentType()->tag->fields.data();
    path_.push_back({currentType(), index, index});
  }
}

void ListBuilder::designateElements(const Expr& first, const Expr* last) {
  if (isLost_) return;
  const QualType array = currentType();
  const auto low = checkIntegerConstant(checker_, first, "an array designator");
  const auto high = last ? checkIntegerConstant(checker_, *last, "an array designator") : low;
  isLost_ = true;
  if (!low || !high) return;
  const Mark mark = SourceRange{first.range.begin, (last ? last : &first)->range.end};
  if (!array->isArray() || low->isNegative() || llvm::APSInt::compareValues(*low, *high) > 0 ||
      high->uge(array->hasLength ? array->length
                                 : MaxTypeSize / std::max<uint64_t>(array->element->size(), 1))) {
    checker_.report(mark, msg::InvalidDesignator, array);
  } else if (high->getZExtValue() - low->getZExtValue() >= MaxRangeLength) {
    checker_.report(mark, msg::OverLimit, "elements in one range", MaxRangeLength);
  } else {
    path_.push_back({array, low->getZExtValue(), high->getZExtValue()});
    isLost_ = false;
  }
}

/// Whether the next item is for a single element or member of the object itself, as nearly all are.
inline bool ListBuilder::isAtOwnPart() const {
  return path_.size() == 1 && path_[0].first == path_[0].last && !isLost_ && !wholeValue_ &&
         type_->isAggregate() && !type_->hasVariableSize;
}

inline void ListBuilder::storeOwnPart(Expr* value) {
  const uint64_t index = path_[0].first;
  if (!editor_.isInOrder() || !packed_.add(*list_, index, *value)) editor_.slotFor(*list_, index) = value;
  moveOn();
  settle();
}

bool ListBuilder::hasRoom(Mark mark) {
  if (isLost_ || type_->isError()) return false;
  if (type_->hasVariableSize) {
    checker_.report(mark, msg::NotAllowedHere, "an initializer", "for an array of variable length");
    type_ = checker_.types.error();
    return false;
  }
  if (hasParts(type_) ? !path_.empty() : !wholeValue_) return true;
  if (!std::exchange(hasWarned_, true) && !(type_->isRecord() && type_->tag->isInvalid))
    checker_.report(mark, msg::ExcessInitializers, type_);
  return false;
}

QualType ListBuilder::beginNested(Mark mark) {
  return hasRoom(mark) ? currentType() : checker_.types.error();
}

void ListBuilder::addNested(Expr* value) {
  if (!isLost_ && (hasParts(type_) ? !path_.empty() : !wholeValue_)) store(value);
}

void ListBuilder::addExpression(Expr* value) {
  if (isAtOwnPart() && currentType()->isScalar() &&
      (value->kind != ExprKind::String || type_->isRecord() || currentType()->isPointer()))
    return storeOwnPart(checkInitializer(checker_, value, currentType()));
  const auto isWhole = [&] {
    return isStringFor(*value, type_) ||
           (type_->hasLanes() && withoutAtomic(value->type)->kind == type_->kind);
  };
  if (path_.size() == 1 && list_->entries.empty() && path_[0].first == 0 && isWhole() &&
      hasRoom(value->mark())) {
    wholeValue_ = checkInitializer(checker_, value, type_);
    return path_.clear();
  }
  while (hasRoom(value->mark())) {
    const QualType part = currentType();
    const bool takesWhole =
        (part->isVector() ? value->type->isVector() : !part->isAggregate()) || value->isError() ||
        isStringFor(*value, part) ||
        (part->isRecord() && areCompatible(part.unqualified(), withoutAtomic(value->type).unqualified()));
    // An empty part cannot use up an item, and an array of them would never end.
    if (takesWhole || (part->isComplete() ? part : part->element)->size() == 0)
      return store(checkInitializer(checker_, value, part));
    path_.push_back({part, 0, 0});
    settle();
  }
}

bool ListBuilder::addBytes(llvm::StringRef bytes) {
  if (isLost_ || wholeValue_ || path_.size() != 1 || !editor_.isInOrder() ||
      !packed_.addBytes(*list_, path_[0].first, bytes))
    return false;
  path_[0].first = path_[0].last += bytes.size();
  settle();
  return true;
}

void ListBuilder::checkPlacement(const Expr& value) {
  // Only the outermost struct's flexible array can grow: it is the second step of the path.
  const auto isFlexible = [](const Step& step) { return !step.aggregate->isComplete(); };
  const bool isInInnerFlexible =
      path_.size() > 1 && ((!currentType()->isComplete() && value.type->size() != 0) ||
                           llvm::any_of(llvm::drop_begin(path_, 2), isFlexible));
  refuseFlexibleArray(checker_, isInInnerFlexible ? &value : flexibleArrayOf(value));
  if (llvm::any_of(path_, [](const Step& step) { return step.first != step.last; }) &&
      mayHaveSideEffects(value))
    checker_.report(value.mark(), msg::Unsupported, "side effects in the value for a range of elements");
}

void ListBuilder::store(Expr* value) {
  if (path_.empty()) {
    wholeValue_ = value;
    return;
  }
  checkPlacement(*value);
  if (isAtOwnPart()) return storeOwnPart(value);
  // A designator may refine the string that came before it.
  if (wholeValue_) list_ = makeEditable(std::exchange(wholeValue_, nullptr), type_);
  uint64_t copies = 1;
  for (const Step& step : path_) copies = llvm::SaturatingMultiply(copies, step.last - step.first + 1);
  if (copies == 1 || countValues(*value) <= MaxValuesInRanges / copies)
    storeAlong(*list_, path_, value);
  else
    checker_.report(value->mark(), msg::OverLimit, "values in ranges inside one another", MaxValuesInRanges);
  for (Step& step : path_) step.first = step.last;
  moveOn();
  settle();
}

void ListBuilder::storeAlong(InitializerList& list, llvm::ArrayRef<Step> path, Expr* value) {
  const Step& step = path.front();
  if (auto* nested = as<InitializerList>(value); nested && step.first != step.last) nested->isShared = true;
  if (step.first != step.last) editor_.reserve(list, step.last - step.first + 1);
  for (uint64_t index = step.first; index <= step.last; ++index) {
    Expr*& slot = editor_.slotFor(list, index);
    if (path.size() == 1) {
      slot = value;
      continue;
    }
    InitializerList* inner = makeEditable(slot, path[1].aggregate);
    slot = inner;
    storeAlong(*inner, path.drop_front(), value);
    if (!path[1].aggregate->isComplete())
      inner->type = checker_.types.arrayOf(inner->type->element,
                                           std::max(inner->type->length, inner->entries.back().index + 1));
  }
}

/// A list that has the value `old`, and can take changes to single parts.
InitializerList* ListBuilder::makeEditable(Expr* old, QualType type) {
  auto* oldList = as<InitializerList>(old);
  if (oldList && !oldList->isShared) return oldList;
  InitializerList* list = makeList(checker_, type, list_->mark());
  list->isFromDesignator = oldList ? oldList->isFromDesignator : !old;
  if (oldList) {
    list->base = oldList->base;
    for (const auto& [index, value] : oldList->entries) {
      editor_.slotFor(*list, index) = value;
      if (auto* nested = as<InitializerList>(value)) nested->isShared = true;
    }
  } else if (const auto* string = as<StringExpr>(old)) {
    const uint64_t units = string->bytes.size() / type->element->size() + 1;
    for (uint64_t i = 0; i < std::min(string->type->length, units); ++i)
      editor_.slotFor(*list, i) = makeCodeUnit(checker_, *string, i);
  } else if (!type->is(TypeKind::Union) && !type->isVector()) {
    list->base = old;
  }
  return list;
}

Expr* ListBuilder::finish(Location end) {
  if (type_->isError()) return checker_.errorExpr();
  list_->range.end = end;
  if (!editor_.isInOrder()) editor_.finish();
  if (wholeValue_) return wholeValue_;
  if (!hasParts(type_))
    return convert(checker_, checker_.makeInteger(checker_.types.intType(), list_->mark(), 0), type_);
  if (!type_->isComplete())
    list_->type =
        checker_.types.arrayOf(type_->element, list_->entries.empty() ? 0 : list_->entries.back().index + 1);
  return packed_.mergeWith(checker_, *list_);
}

} // namespace trefoil::c
