#pragma once

#include "c/environment.h"
#include "c/tree/type.h"
#include "ir/foreign.h"

#include <map>

namespace trefoil::c {

/// Describes C's types for other languages, each once.
class NeutralTypes {
public:
  NeutralTypes(const foreign::Source& source, SourceManager& sources) : source_(source), sources_(sources) {}

  const foreign::Type* of(QualType type);
  /// Names a place in the same way for all translation units.
  std::string identityOf(Location location) const;

private:
  void addFields(const Tag& tag, uint64_t offset, foreign::Type& record);

  const foreign::Source& source_;
  SourceManager& sources_;
  std::map<const Type*, foreign::Type> types_;
};

} // namespace trefoil::c
