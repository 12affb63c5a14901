#include "backend/link/quick/quick_linker.h"

#include "backend/link/linker_command.h"
#include "backend/link/quick/collection.h"
#include "backend/link/quick/dynamic_tables.h"
#include "backend/link/quick/image.h"
#include "backend/link/quick/inputs.h"
#include "backend/link/quick/layout.h"
#include "backend/link/quick/relocations.h"
#include "backend/link/quick/unwind_tables.h"
#include "backend/link/system_linker.h"

namespace trefoil {
namespace {

/// An `ld` that comes earlier on the PATH may be a wrapper that adds options. GNU ld takes the variable for
/// -rpath.
bool wantsAnotherLinker(const Target& target, const LinkOptions& options) {
  if (!options.linker.empty() || !options.toolFolders.empty() || std::getenv("LD_RUN_PATH")) return true;
  const std::optional<std::string> linker = llvm::expectedToOptional(findLinker(target.triple, options));
  return linker && *linker != "/usr/bin/ld" && *linker != "/bin/ld";
}

} // namespace

std::unique_ptr<llvm::MemoryBuffer> linkQuickly(const Target& target, const LinkOptions& options,
                                                llvm::ArrayRef<LinkInput> inputs) {
  using namespace quick;
  if (target.triple.getArch() != llvm::Triple::x86_64 || wantsAnotherLinker(target, options)) return nullptr;

  Program program;
  if (!readInputs(program, linkSteps(target, options, inputs))) return nullptr;
  chooseWhatToKeep(program);
  Layout layout;
  if (!layout.gather(program)) return nullptr;
  UnwindTables unwindTables(layout);
  Relocator relocator(layout, program.bindsAtStart);
  if (!relocator.plan()) return nullptr;
  const DynamicTables dynamicTables(program, layout, relocator);
  Image image(program, layout);
  if (!image.arrange() || !relocator.apply(image.bytes())) return nullptr;
  unwindTables.write(image.bytes());
  dynamicTables.write(image.bytes());
  return image.finish();
}

} // namespace trefoil
