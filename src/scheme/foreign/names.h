#pragma once

// The names that importing a file of another language provides.

#include "ir/foreign.h"
#include "scheme/libraries/library.h"

namespace trefoil::scheme {

/// What a variable stands for that comes from such a file. It has no definition until it is used.
struct ForeignName {
  enum class Role : uint8_t { Declared, RecordType, Constructor, Predicate, Accessor, Modifier, Both };

  Role role;
  foreign::Source* source = nullptr;
  const foreign::Type* record = nullptr;
  const foreign::Field* field = nullptr;
  /// For Role::Both: two imports provide the name, which is only wrong if it is used and they disagree.
  Variable* first = nullptr;
  Variable* second = nullptr;
};

/// Those that the file declares, and those of the procedures for its structs and unions.
std::vector<Provided> namesOf(foreign::Source& source, Session& session);

Variable* mergeForeign(Variable& first, Variable& second, Arena& arena);

} // namespace trefoil::scheme
