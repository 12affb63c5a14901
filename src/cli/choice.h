#pragma once

#include "cli/messages.h"
#include "cli/option_table.h"
#include "support/failure.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::cli {

template <typename Value> struct Choice {
  llvm::StringRef name;
  Value value;
};

/// Sets `result` from the last use of an option whose value is one of `choices`, if there is one.
template <typename Value>
llvm::Error choose(const llvm::opt::ArgList& arguments, option::Id id, Value& result,
                   std::initializer_list<Choice<Value>> choices) {
  const llvm::opt::Arg* argument = arguments.getLastArg(id);
  if (!argument) return llvm::Error::success();
  std::vector<llvm::StringRef> names;
  for (const auto& [name, value] : choices) {
    if (name == argument->getValue()) {
      result = value;
      return llvm::Error::success();
    }
    if (!name.empty()) names.push_back(name);
  }
  return failure(msg::InvalidValue, argument->getAsString(arguments), llvm::join(names, ", "));
}

} // namespace trefoil::cli
