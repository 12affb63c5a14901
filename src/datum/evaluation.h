#pragma once

// How the runtime and the compiler reach each other in one process, for `eval`, `load` and the REPL.
//
// Neither can link the other: the compiler builds the runtime, and most programs do without the compiler.
// Each has a C++ library of its own, so nothing that owns memory passes between them.

#include "datum/machine.h"

#include <span>

namespace trefoil::datum {

/// A plan (plan.h) on its way to the heap.
struct PlanImage {
  std::span<const Value> words; ///< An image (image.h). Empty if there is no plan.
  Value root;                   ///< A Lambda without parameters.
  Value walker;                 ///< The procedure whose code walks it.
};

/// What the compiler answers. It is valid until the next request.
struct Reply {
  enum class Outcome : uint8_t { Success, Error, FileError, ReadError };

  Outcome outcome;
  std::string_view message; ///< For a failure.
  /// To be registered, and their bodies run. Without a plan, the last of those gives the value.
  std::span<Module* const> modules;
  PlanImage plan;
  /// Pinned parts of the request that must now stay alive for good.
  std::span<const Value> kept;
  size_t number; ///< Each request says what this is.
};

/// The compiler. It allocates nothing on the Scheme heap, and so never starts a collection.
class Evaluator {
public:
  static constexpr size_t InteractionEnvironment = 0;
  static constexpr size_t EndOfSource = SIZE_MAX;

  /// Answers with the number of a new environment.
  virtual Reply makeEnvironment(Value importSets) = 0;
  virtual Reply compile(Value expression, size_t environment) = 0;
  /// Answers with a module whose value is a procedure with the code for a walked one. The list has the
  /// arguments of the call at hand.
  virtual Reply compileProcedure(Value walked, Value arguments) = 0;
  /// Reads a file, and answers with the position of its first form.
  virtual Reply openSource(std::string_view path) = 0;
  /// Compiles some of a file's forms, and answers with the position of the next.
  virtual Reply compileSource(size_t position, size_t environment) = 0;

protected:
  ~Evaluator() = default;
};

/// The runtime. The functions are those of the same names there.
struct RuntimeServices {
  static constexpr const char* Symbol = "TrefoilServices";
  static constexpr const char* LibraryName = "libtrefoil-scheme.so";

  Machine* machine;
  Value* (*makeRoot)(Value initial);
  void (*pin)(Value object);
  Value (*intern)(std::string_view name);
  std::string_view (*nameOf)(Value symbol);
  /// The text of a string. It is valid until the next call.
  std::string_view (*textOf)(Value string);

  // For the REPL.
  /// Starts the machine. From now on `eval` uses this evaluator, and nobody reads standard input ahead.
  void (*start)(Evaluator& evaluator);
  /// Runs the code, and writes its values. Returns false if that has failed, and said why.
  bool (*runAndPrint)(const Reply& reply);
};

/// What libtrefoil exports under the name MakeEvaluatorSymbol. `libraryFolder` holds the runtime, and user
/// libraries are looked for in `programFolder`. Gives null if the evaluator cannot start.
using MakeEvaluator = Evaluator*(const RuntimeServices& services, const char* libraryFolder,
                                 const char* programFolder);
inline constexpr const char* MakeEvaluatorSymbol = "trefoilMakeEvaluator";

} // namespace trefoil::datum
