#pragma once

// Most of what is evaluated runs only a few times, and making machine code of it would take a hundred times
// as long as walking it. So it becomes a plan (datum/plan.h), and hot_procedures.h takes over for what runs
// often.

#include "datum/evaluation.h"
#include "datum/plan.h"
#include "eval/module_loader.h"

#include <llvm/Support/StringSaver.h>

namespace trefoil::eval {

struct Plan {
  std::vector<datum::Value> image;
  datum::Value root{};
  datum::Value walker{};
  std::vector<datum::Module*> modules; ///< Those that must have run before it.
};

class Planner {
public:
  /// `datumPlace` is where evaluated data count as written.
  Planner(ModuleLoader& loader, SourceManager& sources, const datum::RuntimeServices& runtime,
          Location datumPlace)
      : loader_(loader), sources_(sources), runtime_(runtime), datumPlace_(datumPlace) {}

  /// Nothing if a form is too large, or uses what the walker cannot do. Text is typed or loaded.
  std::optional<Plan> plan(const scheme::Program& program, bool isFromText);

private:
  class Writer;

  // Walked code refers to these by address, so they stay for good.
  const char* keep(llvm::StringRef text) { return texts_.save(text).begin(); } ///< It ends with a null.
  const datum::plan::Site* siteAt(Location location, llvm::StringRef procedure);
  const datum::RecordType* makeRecordType(const scheme::RecordTypeExpression& record);

  ModuleLoader& loader_;
  SourceManager& sources_;
  const datum::RuntimeServices& runtime_;
  const Location datumPlace_;
  Arena scratch_;
  llvm::BumpPtrAllocator lasting_;
  llvm::UniqueStringSaver texts_{lasting_};
  /// By the location, and the address of the name, which is interned.
  llvm::DenseMap<std::pair<uint32_t, const char*>, const datum::plan::Site*> sites_;
};

} // namespace trefoil::eval
