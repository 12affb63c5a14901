#include "c/warnings/enum_switch.h"

#include "c/tree/constant.h"
#include "c/warnings/expressions.h"

namespace trefoil::c {

const Tag* switchedEnum(const SwitchStmt& statement) {
  const QualType type = asWritten(*statement.value).type;
  return type->isEnum() && !smallConstant(*statement.value) ? type->tag : nullptr;
}

unsigned __int128 caseKeyOf(const SwitchStmt& statement, const Enumerator& enumerator) {
  return statement.caseKey(integerOfType(statement.value->type, enumerator.value));
}

const SwitchStmt::Case* findCase(const SwitchStmt& statement, unsigned __int128 key) {
  const auto* found =
      std::ranges::partition_point(statement.cases, [&](const auto& each) { return each.high < key; });
  return found != statement.cases.end() && found->low <= key ? found : nullptr;
}

llvm::SmallVector<const Enumerator*> enumeratorsWithoutCase(const SwitchStmt& statement, const Tag& tag) {
  llvm::SmallVector<const Enumerator*> missing;
  for (const Enumerator* enumerator : tag.enumerators)
    if (!enumerator->mayBeUnused && !findCase(statement, caseKeyOf(statement, *enumerator)))
      missing.push_back(enumerator);
  return missing;
}

} // namespace trefoil::c
