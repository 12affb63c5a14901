#pragma once

#include "backend/assemble.h"
#include "backend/emit.h"
#include "backend/link/link_options.h"
#include "ir/language.h"
#include "support/resources.h"
#include "target/select_target.h"

namespace trefoil {

/// How far the inputs are taken.
enum class Goal : uint8_t {
  Check,
  FrontEndStage,    ///< The text of Request::stage.
  Ir,               ///< As the front end made it.
  ControlFlowGraph, ///< After the optimiser.
  OptimizedIr,
  Passes, ///< What each pass of the optimiser changed. The explorer makes this and the next.
  Page,
  Bitcode,
  Assembly,
  Object,
  Linked, ///< An executable or a shared library.
  Loaded, ///< In this process, ready to run.
};

/// The stage that -E prints.
inline constexpr llvm::StringLiteral PreprocessedStage = "preprocessed";

/// A file, a library or a linker argument, as the user gave it.
struct Input {
  LinkInput::Kind kind = LinkInput::Kind::File;
  std::string name;
  std::string language; ///< -x; empty to go by the extension.
  /// For a source in memory. Such a request must have no cache.
  std::optional<llvm::StringRef> text;
  std::optional<llvm::StringRef> mappedFunction; ///< The one to make an ArrayLoop for.
};

/// The rules for make that the -M options ask for.
struct DependencyOptions {
  enum class Mode : uint8_t { None, Beside, Instead }; ///< Of the goal's own output.

  Mode mode = Mode::None;
  bool listsSystemHeaders = true;
  bool addsEmptyRules = false;      ///< -MP
  std::string file;                 ///< -MF
  std::vector<std::string> targets; ///< As make is to read them.
};

/// All that one call of the driver is asked to do.
struct Request {
  Goal goal = Goal::Linked;
  std::string stage;
  std::string function; ///< --function: the only one to show, or the one that a page opens at.
  std::vector<Input> inputs;
  /// A path; "-" for Outcome::standardOutput; or empty for a name that comes from the input's.
  std::string output;
  std::string header; ///< --header: where to write C declarations, if anywhere.

  TargetRequest target;
  SourceOptions source;
  WarningOptions warnings;
  CodeOptions code;
  EmitOptions emit;
  LinkOptions link;
  ResourceOptions resources;
  DependencyOptions dependencies;
  AssemblerOptions assembler;
  std::vector<std::string> precompiledHeaders; ///< -include-pch

  /// As gcc does: give files with an unknown extension to the linker, and call the executable a.out.
  bool followsGcc = false;
  /// -v: tell where headers are looked for, and how the linker is called.
  bool isVerbose = false;
  /// Check the IR that front ends make. IR from files is always checked.
  bool verifyIr = false;
  /// The process ends after this call, so freeing what it built would be wasted time.
  bool skipTeardown = false;
  /// The caller's stack has Translator::RequiredStackSize bytes, and is the only one to use.
  bool hasLargeStack = false;
  /// Makes Goal::Loaded code the guest of a host: it needs no `main`, and sees only these and its libraries.
  const Grants* grants = nullptr;
};

} // namespace trefoil
