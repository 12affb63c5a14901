#include "scheme/foreign/names.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/Twine.h>

namespace trefoil::scheme {
namespace {

Variable* makeVariable(Name name, const ForeignName& meaning, Arena& arena) {
  return arena.make<Variable>(Variable{
      .name = name, .storage = Variable::Storage::Global, .foreign = arena.make<ForeignName>(meaning)});
}

} // namespace

std::vector<Provided> namesOf(foreign::Source& source, Session& session) {
  using enum ForeignName::Role;
  std::vector<Provided> provided;
  const auto add = [&](Name name, const ForeignName& meaning) {
    provided.push_back({name, makeVariable(name, meaning, session.arena), /*givesWay=*/true});
  };
  for (const llvm::StringRef name : source.names()) add(session.names.intern(name), {Declared, &source});

  // A struct often has a typedef name that is the same as its tag.
  llvm::DenseSet<Name> derived;
  for (const foreign::NamedRecord& record : source.records()) {
    const auto derive = [&](const llvm::Twine& text, ForeignName::Role role,
                            const foreign::Field* field = nullptr) {
      llvm::SmallString<64> buffer;
      const Name name = session.names.intern(text.toStringRef(buffer));
      if (derived.insert(name).second) add(name, {role, &source, record.type, field});
    };
    if (!record.keyword.empty()) derive(record.keyword + "-" + record.name, RecordType);
    derive(record.name + "?", Predicate);
    if (record.type->alignment != 0) derive("make-" + record.name, Constructor);
    for (const foreign::Field& field : record.type->fields) {
      derive(record.name + "-" + field.name, Accessor, &field);
      derive("set-" + record.name + "-" + field.name + "!", Modifier, &field);
    }
  }
  return provided;
}

Variable* mergeForeign(Variable& first, Variable& second, Arena& arena) {
  return makeVariable(first.name, {.role = ForeignName::Role::Both, .first = &first, .second = &second},
                      arena);
}

} // namespace trefoil::scheme
