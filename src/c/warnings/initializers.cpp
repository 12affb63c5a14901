#include "c/warnings/checks.h"

namespace trefoil::c {
namespace {

/// A part of a list without designators that the list's own items fill.
const InitializerList* withElidedBraces(const Expr* value) {
  const auto* list = as<InitializerList>(value);
  return list && list->isFromDesignator && !list->entries.empty() ? list : nullptr;
}

/// `{0}` clears an object of any type.
bool isZeroIdiom(const InitializerList& list) {
  if (list.entries.size() != 1) return false;
  const Expr& value = asWritten(*list.entries[0].value);
  const InitializerList* inner = withElidedBraces(&value);
  return inner ? isZeroIdiom(*inner) : value.kind == ExprKind::Integer && isNull(value);
}

void inspectBraces(WarningContext& context, const InitializerList& list) {
  const bool isWrapper = list.type->isRecord() && list.type->tag->fields.size() == 1;
  for (const auto& [index, value] : list.entries) {
    const InitializerList* part = withElidedBraces(value);
    if (!part) continue;
    if (isWrapper) return inspectBraces(context, *part);
    const Expr* first = part;
    while (const InitializerList* inner = withElidedBraces(first)) first = inner->entries[0].value;
    context.report(first->range, msg::MissingBraces, part->type);
  }
}

void inspectFields(WarningContext& context, const InitializerList& list) {
  if (withElidedBraces(list.entries.back().value)) return;
  for (const Field& field : list.type->tag->fields.drop_front(list.entries.back().index + 1)) {
    if (!field.name || !field.type->isComplete()) continue;
    context.report(Location{list.range.end.raw - 1}, msg::MissingField, field.name);
    return;
  }
}

} // namespace

void inspectList(WarningContext& context, const InitializerList& list) {
  if (list.hasDesignator || list.isFromDesignator || list.entries.empty() || isZeroIdiom(list)) return;
  if (context.wants(msg::MissingBraces)) inspectBraces(context, list);
  if (list.type->is(TypeKind::Struct) && context.wants(msg::MissingField)) inspectFields(context, list);
}

} // namespace trefoil::c
