#include "c/check/builtins/object_size.h"

#include "c/tree/constant.h"
#include "c/tree/side_effects.h"

namespace trefoil::c {
namespace {

/// A position in an object, which may lie outside it.
struct Extent {
  uint64_t size;
  uint64_t offset = 0;

  uint64_t remaining() const { return offset <= size ? size - offset : 0; }
};

struct Reach {
  std::optional<Extent> whole;
  std::optional<Extent> part; ///< The closest member or array around the position.
  bool isAtEnd = true;        ///< Nothing comes after that part in the whole.
};

std::optional<Extent> extentOf(QualType type) {
  if (!type->isComplete() || type->hasVariableSize || type->isFunction()) return std::nullopt;
  return Extent{type->size()};
}

Reach reachOfPointer(const Expr& pointer);

Reach reachOfMember(const MemberExpr& member, Reach record) {
  const Tag& tag = *member.record->type->tag;
  if (record.whole) record.whole->offset += member.field->offset;
  record.isAtEnd &= member.record->type->is(TypeKind::Union) || member.field == &tag.fields.back();
  // An array that ends a struct may have been given more room than its type says.
  const bool mayGoOn = member.type->isArray() && record.isAtEnd && (!record.whole || !member.type->hasLength);
  record.part = mayGoOn ? record.whole : extentOf(member.type);
  return record;
}

Reach reachOfObject(const Expr& lvalue) {
  if (const auto* member = as<MemberExpr>(&lvalue))
    return reachOfMember(*member, reachOfObject(*member->record));
  if (lvalue.kind == ExprKind::Dereference) return reachOfPointer(*operandOf(lvalue));
  if (lvalue.kind != ExprKind::Reference && lvalue.kind != ExprKind::CompoundLiteral &&
      lvalue.kind != ExprKind::String)
    return {};
  // An initializer, perhaps in another file, decides how long a flexible array is.
  if (lvalue.type->isRecord() && lvalue.type->tag->hasFlexibleArray()) return {};
  return {extentOf(lvalue.type), extentOf(lvalue.type)};
}

Reach reachOfPointer(const Expr& pointer) {
  if (pointer.kind == ExprKind::AddressOf) return reachOfObject(*operandOf(pointer));
  if (pointer.kind == ExprKind::Cast && operandOf(pointer)->type->isPointer())
    return reachOfPointer(*operandOf(pointer));
  if (pointer.kind == ExprKind::Cast && operandOf(pointer)->type->isArray()) {
    const Expr& array = *operandOf(pointer);
    Reach reach = reachOfObject(array);
    if (array.kind == ExprKind::Dereference && reach.part)
      reach.part = extentOf(array.type); // A row of another.
    return reach;
  }
  if (pointer.kind != ExprKind::PointerOffset || pointer.type->element->hasVariableSize) return {};
  const std::optional<llvm::APSInt> count = evaluateInteger(*rightOf(pointer));
  if (!count) return {};
  Reach reach = reachOfPointer(*leftOf(pointer));
  const uint64_t bytes = count->getExtValue() * pointer.type->element->size();
  for (std::optional<Extent>* extent : {&reach.whole, &reach.part})
    if (*extent) (*extent)->offset += pointer.op == TokenKind::Minus ? -bytes : bytes;
  return reach;
}

} // namespace

std::optional<uint64_t> knownObjectSize(const Expr& pointer, unsigned kind) {
  const bool wantsPart = kind & 1;
  const bool wantsLeast = kind & 2;
  const Reach reach = reachOfPointer(pointer);
  if (const std::optional<Extent> extent = wantsPart ? reach.part : reach.whole) return extent->remaining();
  // The size of a whole object bounds that of a part from above, but not from below.
  if (mayHaveSideEffects(pointer) || (wantsPart && wantsLeast)) return wantsLeast ? 0 : UINT64_MAX;
  return std::nullopt;
}

} // namespace trefoil::c
