#include "c/check/conversions.h"
#include "c/check/operands.h"
#include "c/check/vectors.h"
#include "support/nearest_name.h"

namespace trefoil::c {
namespace {

template <typename Visit> void forEachName(const Field& field, Visit visit) {
  if (field.name) visit(field.name);
  if (field.isAnonymous())
    for (const Field& inner : field.type->tag->fields) forEachName(inner, visit);
}

/// Where to start looking for a name. Searching a large record each time would be quadratic.
size_t firstCandidate(Checker& checker, llvm::ArrayRef<Field> fields, const Name* name) {
  constexpr size_t LeastCount = 256;
  // At the prompt, another record may have had this address.
  if (fields.size() < LeastCount || checker.env.isInteractive) return 0;
  auto& indices = checker.fieldIndices[fields.data()];
  if (indices.empty())
    for (size_t index = 0; index < fields.size(); ++index)
      forEachName(fields[index], [&](const Name* inner) { indices.try_emplace(inner, index); });
  return indices.lookup_or(name, fields.size());
}

bool findPath(Checker& checker, const Tag& record, const Name* name, MemberPath& path) {
  for (const Field& field : record.fields.drop_front(firstCandidate(checker, record.fields, name))) {
    if (field.name != name && !field.isAnonymous()) continue;
    path.push_back(&field);
    if (field.name || findPath(checker, *field.type->tag, name, path)) return true;
    path.pop_back();
  }
  return false;
}

/// The struct or union on the left of `.` or `->`.
Expr* recordOperand(Checker& checker, Expr* base, const Token& op) {
  const bool isArrow = op.is(TokenKind::Arrow);
  if (isArrow) base = toValue(checker, base);
  const QualType type = base->type;
  if (type->isError() || (type->isRecord() && !isArrow)) return base;
  if (type->isRecord()) {
    checker.report(op, msg::WrongMemberOperator, type, "not a pointer", ".").fix(".");
    return base;
  }
  if (!type->isPointer() || !type->element->isRecord())
    return checker.fail(base->mark(), msg::WrongType, "the left side of " + diagnosticText(op),
                        isArrow ? "a pointer to a struct or a union" : "a struct or a union", type);
  if (!isArrow) checker.report(op, msg::WrongMemberOperator, type, "a pointer", "->").fix("->");
  return checker.makeDereference(base, base->mark());
}

} // namespace

MemberPath findMember(Checker& checker, QualType record, const Token& name) {
  MemberPath path;
  if (findPath(checker, *record->tag, name.name, path) || record->tag->isInvalid ||
      !checkComplete(checker, record, name, "the owner of this member"))
    return path;
  NearestName nearest(name.text());
  for (const Field& field : record->tag->fields)
    forEachName(field, [&](const Name* member) { nearest.consider(member->text()); });
  checker.report(name, msg::NoSuchMember, record.unqualified(), name.name).fix(nearest.best());
  return path;
}

Expr* checkMember(Checker& checker, Expr* base, const Token& op, const Token& name) {
  if (LLVM_UNLIKELY(base->type->isExtVector) && op.is(TokenKind::Dot))
    return checkNamedLane(checker, base, name);
  Expr* result = recordOperand(checker, base, op);
  if (result->isError()) return result;
  const MemberPath path = findMember(checker, result->type, name);
  const Mark mark{name.location, {base->range.begin, name.range().end}};
  for (const Field* field : path) {
    if (field->isDeprecated) checker.deprecatedUses.add(name, field->name, field->location);
    Expr* record = result;
    const QualType type = checker.types.qualified(field->type, record->type.qualifiers());
    result = checker.make<MemberExpr>(ExprKind::Member, type, mark, record, field);
    result->isLvalue = record->isLvalue;
  }
  return path.empty() ? checker.errorExpr() : result;
}

} // namespace trefoil::c
