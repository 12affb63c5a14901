#pragma once

// All that the driver knows of a front end.

#include "support/diagnostics.h"
#include "support/source_manager.h"
#include "support/stage_times.h"
#include "target/code_options.h"
#include "target/target.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <memory>
#include <string>
#include <vector>

namespace llvm {
class LLVMContext;
class Module;
class raw_ostream;
} // namespace llvm

namespace trefoil {

class Dialogue;
class LineStandIns;
class Observer;

namespace foreign {
class Importer;
class Source;
struct Request;
} // namespace foreign

/// The options that say how to read source. A language ignores those that mean nothing to it.
struct SourceOptions {
  struct MacroOption {
    std::string text; ///< "NAME", "NAME=VALUE" or "NAME(x)=VALUE"
    bool undefine = false;
  };

  std::string standard;                      ///< -std=: one of Language::standards, or empty for the default.
  std::vector<MacroOption> macros;           ///< -D and -U, in order.
  std::vector<std::string> quoteFolders;     ///< -iquote
  std::vector<std::string> includeFolders;   ///< -I
  std::vector<std::string> systemFolders;    ///< -isystem
  std::vector<std::string> lastFolders;      ///< -idirafter
  std::vector<std::string> macroFiles;       ///< -imacros
  std::vector<std::string> forcedIncludes;   ///< -include
  bool standardIncludes = true;              ///< -nostdinc clears it.
  bool isPreprocessed = false;               ///< The input is a .i file.
  bool lineMarkers = true;                   ///< -P clears it.
  bool listMacros = false;                   ///< -dM: preprocessing prints the macros in place of the text.
  bool strictAliasing = true;                ///< -fno-strict-aliasing clears it.
  bool wrapSignedOverflow = false;           ///< -fwrapv
  bool libraryKnowledge = true;              ///< -fno-builtin clears it.
  bool commonSymbols = false;                ///< -fcommon
  bool hiddenVisibility = false;             ///< -fvisibility=hidden
  bool unsignedChar = false;                 ///< -funsigned-char
  bool shortEnums = false;                   ///< -fshort-enums
  bool gnuInline = false;                    ///< -fgnu89-inline
  bool isHosted = true;                      ///< -ffreestanding clears it.
  bool isAssembly = false;                   ///< The text goes from the preprocessor to the assembler.
  bool allowsMissingHeaders = false;         ///< -MG
  bool keepsDefinitions = false;             ///< -dD: preprocessing also prints #define and #undef.
  std::vector<std::string> unknownFunctions; ///< -fno-builtin-NAME

  /// Whether a function of this name may be taken for the C library's.
  bool knowsLibraryFunction(llvm::StringRef name) const {
    return libraryKnowledge && !llvm::is_contained(unknownFunctions, name);
  }
};

/// What the driver lends to a front end. All of it outlives the Translator.
struct Compilation {
  const Target& target;
  const SourceOptions& source;
  const CodeOptions& code;
  SourceManager& sources;
  Diagnostics& diagnostics;
  StageTimes& times;
  Observer* observer = nullptr;
  foreign::Importer* importer = nullptr; ///< Null where the files of other languages cannot be imported.
  LineStandIns* lineStandIns = nullptr;  ///< For the debug information of a module that will be split.
};

/// Where a lowering keeps local variables that could live in either place.
enum class VariableStorage : uint8_t {
  Ssa,
  StackSlots, ///< For LLVM's -O0 code generator, which handles phis badly, and for debuggers at -O0.
};

/// Takes source text to a module. Front ends recurse over the program, and their nesting limits assume a
/// stack of RequiredStackSize bytes. Whoever gives them less must handle its overflow.
class Translator {
public:
  static constexpr size_t RequiredStackSize = size_t{1} << 30;

  virtual ~Translator() = default;

  /// Reads and checks. Faults go to the Compilation's diagnostics.
  virtual void check(const SourceText& text) = 0;

  /// Lowers what has been checked without errors. The module has its triple and data layout.
  virtual std::unique_ptr<llvm::Module> lower(llvm::LLVMContext& context, VariableStorage storage) = 0;

  /// Prints how C declares the functions that were checked. Only called if Language::hasCDeclarations.
  virtual void printCDeclarations(llvm::raw_ostream& /*out*/) {}
};

/// How the text of a stage is written, which decides its colours.
enum class Notation : uint8_t { Source, Tokens, Tree };

/// A stage before LLVM IR that `trefoil show` can print.
struct Stage {
  llvm::StringRef name;
  llvm::StringRef summary; ///< Empty for a stage that only the build of Trefoil uses.
  /// Runs the front end as far as this stage, with the same need for stack as a Translator.
  void (*print)(const Compilation& compilation, const SourceText& text, llvm::raw_ostream& out);
  // For the explorer's pane.
  llvm::StringRef title;
  llvm::StringRef purpose; ///< A sentence that tells a learner what the stage does.
  Notation notation = Notation::Source;
};

/// A library in Trefoil's own folder, both as an archive and shared. An object asks for it by leaving a
/// symbol undefined, so it is found for objects that were compiled earlier too.
struct LanguageRuntime {
  llvm::StringRef name; ///< As -l takes it.
  llvm::StringRef symbol;
  /// For what works only with the shared library, which a program otherwise does without.
  llvm::ArrayRef<llvm::StringRef> sharedSymbols;
  llvm::ArrayRef<llvm::StringRef> libraries; ///< Those of the system that the archive may need.
};

struct Language {
  llvm::StringRef name;                       ///< As -x takes it.
  llvm::ArrayRef<llvm::StringRef> extensions; ///< With the dot.
  llvm::ArrayRef<llvm::StringRef> standards;  ///< The values that -std= may have.
  llvm::ArrayRef<Stage> stages;
  std::unique_ptr<Translator> (*makeTranslator)(const Compilation& compilation);
  std::unique_ptr<Dialogue> (*makeDialogue)(const Compilation& compilation) = nullptr;
  /// Null for a language that suits every target.
  bool (*supportsTarget)(const llvm::Triple& triple) = nullptr;
  llvm::ArrayRef<llvm::StringRef>
      libraries;                 ///< What its programs link without being asked, as -l names them.
  bool hasCDeclarations = false; ///< Whether --header can declare its functions.
  const LanguageRuntime* runtime = nullptr;
  /// Reads a file for another language that imports it. Gives null after an error.
  std::unique_ptr<foreign::Source> (*openImport)(const Compilation& compilation,
                                                 const foreign::Request& request) = nullptr;
};

} // namespace trefoil
