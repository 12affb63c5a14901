// __builtin_cpu_is and __builtin_cpu_supports read what libgcc finds out at start-up. A name becomes the
// numbers that say where to look.

#include "c/check/builtins/call.h"

#include <llvm/TargetParser/X86TargetParser.h>

namespace trefoil::c {
namespace {

struct Feature {
  llvm::StringRef name;
  unsigned bit;
};

constexpr Feature Features[] = {
#define X86_FEATURE_COMPAT(id, name, priority, bit) {name, bit},
#define X86_MICROARCH_LEVEL X86_FEATURE_COMPAT
#include <llvm/TargetParser/X86TargetParser.def>
};

struct Model {
  llvm::StringRef name;
  unsigned field; ///< Of __cpu_model.
  unsigned value;
};

constexpr Model Models[] = {
#define X86_VENDOR(id, name) {name, 0, llvm::X86::id},
#define X86_CPU_TYPE(id, name) {name, 1, llvm::X86::id},
#define X86_CPU_TYPE_ALIAS X86_CPU_TYPE
#define X86_CPU_SUBTYPE(id, name) {name, 2, llvm::X86::id},
#define X86_CPU_SUBTYPE_ALIAS X86_CPU_SUBTYPE
#include <llvm/TargetParser/X86TargetParser.def>
};

Expr* withNumbers(BuiltinCall& call, std::initializer_list<unsigned> numbers) {
  llvm::SmallVector<Expr*, 2> arguments;
  for (const unsigned number : numbers)
    arguments.push_back(
        call.checker.makeInteger(call.checker.types.intType(), call.arguments[0]->mark(), number));
  call.expr.arguments = call.checker.arena.copy(arguments);
  return &call.expr;
}

} // namespace

Expr* checkProcessorQuery(BuiltinCall& call) {
  if (call.info.id == Builtin::DetectProcessor) return &call.expr;
  const Expr& argument = *call.arguments[0];
  const auto* name = decayedString(argument);
  if (!call.requireValue(name, 0, "a string literal")) return nullptr;
  if (call.info.id == Builtin::ProcessorIs) {
    const Model* model = std::ranges::find(Models, name->bytes, &Model::name);
    if (!call.requireValue(model != std::end(Models), 0, "the name of a processor or of its maker"))
      return nullptr;
    return withNumbers(call, {model->field, model->value});
  }
  const Feature* feature = std::ranges::find(Features, name->bytes, &Feature::name);
  if (feature != std::end(Features)) return withNumbers(call, {feature->bit});
  call.checker.report(argument.mark(), msg::UnknownProcessorFeature, name->bytes);
  return call.number(0);
}

} // namespace trefoil::c
