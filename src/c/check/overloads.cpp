#include "c/check/overloads.h"

#include "c/check/conversions.h"

namespace trefoil::c {
namespace {

/// How well an argument suits a parameter, best first.
enum class Fit : uint8_t {
  Exact,
  Qualified,
  Promoted,
  Converted,
  BetweenRealAndComplex,
  Dubious,
  Ellipsis,
  None
};

Fit fitOfNumber(Checker& checker, const Expr& argument, QualType to) {
  const QualType from = argument.type;
  if (from->isComplex() != to->isComplex()) return Fit::BetweenRealAndComplex;
  const QualType part = laneOf(from);
  const QualType wanted = laneOf(to);
  const bool widensFloat = part->kind >= TypeKind::Float && part->kind < wanted->kind;
  const Expr onePart{.type = part};
  const bool widensInteger =
      part->isInteger() &&
      wanted->kind == promotedType(checker, from->isComplex() ? onePart : argument)->kind;
  return widensFloat || widensInteger ? Fit::Promoted : Fit::Converted;
}

Fit fitOfPointer(Checker& checker, QualType from, QualType to) {
  if (baseElement(from).qualifiers() & ~baseElement(to).qualifiers()) return Fit::Dubious;
  if (areCompatible(checker.types.withoutQualifiers(from), checker.types.withoutQualifiers(to)))
    return Fit::Qualified;
  return from->isVoid() || to->isVoid() ? Fit::Converted : Fit::Dubious;
}

Fit fitOf(Checker& checker, const Expr& argument, QualType to) {
  const QualType from = argument.type.unqualified();
  if (areCompatible(from, to)) return Fit::Exact;
  if (from->isNumber() && to->isNumber()) return fitOfNumber(checker, argument, to);
  if (from->isPointer() && to->isPointer()) return fitOfPointer(checker, from->element, to->element);
  if ((to->isPointer() && isNullPointerConstant(argument)) || (from->isPointer() && to->isBool()))
    return Fit::Converted;
  if (from->isVector() && to->isVector() && from->size() == to->size()) return Fit::Converted;
  const bool mixesPointerAndInteger =
      (from->isPointer() && to->isInteger()) || (from->isInteger() && to->isPointer());
  const bool mayBeMember = to->is(TypeKind::Union) && to->tag->isTransparent;
  return mixesPointerAndInteger || mayBeMember ? Fit::Dubious : Fit::None;
}

struct Candidate {
  Function* function;
  llvm::SmallVector<Fit, 4> fits;

  bool isBetterThan(const Candidate& other) const {
    if (fits == other.fits) return function->type->takesSizes && !other.function->type->takesSizes;
    return std::ranges::equal(fits, other.fits, std::less_equal());
  }
};

std::optional<Candidate> consider(Checker& checker, Function& function, llvm::ArrayRef<Expr*> arguments) {
  Candidate candidate{&function};
  for (const QualType parameter : function.type->parameters()) {
    if (parameter->isPassedSize) continue;
    if (arguments.empty()) return std::nullopt;
    candidate.fits.push_back(fitOf(checker, *arguments.consume_front(), parameter));
  }
  const bool takesMore = function.type->isVariadic || !function.type->hasPrototype;
  candidate.fits.append(arguments.size(), takesMore ? Fit::Ellipsis : Fit::None);
  return llvm::is_contained(candidate.fits, Fit::None) ? std::nullopt : std::optional(candidate);
}

Function* findUnmarked(Function& latest) {
  Function* function = &latest;
  while (function && function->attributes.has(Attribute::Overloadable)) function = function->earlierOverload;
  return function;
}

} // namespace

Function* findOverload(Function& latest, QualType type, bool isMarked) {
  const auto areSame = [](QualType first, QualType second) {
    return areCompatible(first, second) && first->isPassedSize == second->isPassedSize;
  };
  for (Function* function = &latest; function; function = function->earlierOverload)
    if (function->type->isVariadic == type->isVariadic &&
        std::ranges::equal(function->type->parameters(), type->parameters(), areSame))
      return function;
  return isMarked ? nullptr : findUnmarked(latest);
}

Function* chooseOverload(Checker& checker, Function& latest, llvm::ArrayRef<Expr*> arguments, Mark mark) {
  llvm::SmallVector<Candidate, 8> candidates;
  for (Function* function = &latest; function; function = function->earlierOverload)
    if (std::optional<Candidate> candidate = consider(checker, *function, arguments))
      candidates.push_back(std::move(*candidate));
  for (const Candidate& best : candidates)
    if (llvm::all_of(candidates,
                     [&](const Candidate& other) { return &other == &best || best.isBetterThan(other); }))
      return best.function;
  checker.report(mark, msg::NoSingleOverload, candidates.empty() ? "no" : "more than one", latest.name);
  return nullptr;
}

Function* plainOverload(Checker& checker, Function& latest, Mark mark) {
  if (!latest.earlierOverload) return &latest;
  if (Function* unmarked = findUnmarked(latest)) return unmarked;
  checker.report(mark, msg::Unsupported, "the address of an overloaded function");
  return nullptr;
}

} // namespace trefoil::c
