#pragma once

#include "explorer/record/subject.h"

#include <set>

namespace trefoil::explorer {

/// What LLVM's optimiser says that it did at a line, or did not do, or why not.
struct Remark {
  enum class Kind : uint8_t { Done, Missed, Reason };

  uint32_t line;
  std::string symbol; ///< Of the function that the line's code was then in.
  Kind kind;
  std::string text;

  auto operator<=>(const Remark&) const = default;
};

/// From now on, adds the remarks about the subject's file to `remarks`. Other diagnostics go where they did.
void collectRemarks(llvm::LLVMContext& context, const Subject& subject, std::set<Remark>& remarks);

} // namespace trefoil::explorer
