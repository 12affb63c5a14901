#pragma once

#include "c/tree/stmt.h"

#include <llvm/ADT/SmallVector.h>

namespace trefoil::c {

/// The enum that a switch chooses by, if it does.
const Tag* switchedEnum(const SwitchStmt& statement);
/// The key that a case for this enumerator has.
unsigned __int128 caseKeyOf(const SwitchStmt& statement, const Enumerator& enumerator);
/// The case that is taken for this key, if any.
const SwitchStmt::Case* findCase(const SwitchStmt& statement, unsigned __int128 key);
llvm::SmallVector<const Enumerator*> enumeratorsWithoutCase(const SwitchStmt& statement, const Tag& tag);

} // namespace trefoil::c
