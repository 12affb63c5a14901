#include "kaleidoscope/lower/lower.h"

#include "ir/dialogue.h"
#include "ir/module_setup.h"
#include "kaleidoscope/lower/function_lowering.h"
#include "support/activity.h"

#include <llvm/IR/Module.h>

namespace trefoil::kaleidoscope {
namespace {

class ModuleLowering {
public:
  ModuleLowering(llvm::Module& module, const Compilation& compilation, VariableStorage storage)
      : module_(module), context_(module.getContext()), relocation_(compilation.code.relocation),
        storage_(storage), attributes_(context_, ir::definitionAttributes(context_, compilation)) {
    // Debuggers know no Kaleidoscope, and C's expressions suit its values.
    if (compilation.code.debugInfo)
      debug_ = std::make_unique<ir::DebugInfo>(module, compilation, llvm::dwarf::DW_LANG_C);
  }

  void addFunction(const Item& item) {
    const Prototype& prototype = *item.prototype;
    llvm::Function& function = declareFunction(module_, prototype.name, prototype.parameters.size());
    if (!item.body) return;
    FunctionLowering body = define(function, prototype.name, prototype.range.begin);
    body.bindParameters(prototype.parameters);
    body.finish(body.lower(*item.body));
  }

  void addMain(llvm::ArrayRef<const Expr*> expressions) {
    FunctionLowering body = defineEntry("main", llvm::Type::getInt32Ty(context_), *expressions.front());
    for (const Expr* expression : expressions) body.lower(*expression);
    body.finish(body.builder().getInt32(0));
  }

  void addAction(llvm::ArrayRef<const Expr*> expressions) {
    FunctionLowering body =
        defineEntry(Dialogue::ActionName, llvm::Type::getVoidTy(context_), *expressions.front());
    ir::FunctionBuilder& builder = body.builder();
    const llvm::FunctionCallee printf = module_.getOrInsertFunction(
        "printf", llvm::FunctionType::get(builder.getInt32Ty(), builder.getPtrTy(), /*isVarArg=*/true));
    llvm::Value* format = builder.CreateGlobalString("Evaluated to %f\n", "format");
    for (const Expr* expression : expressions) builder.CreateCall(printf, {format, body.lower(*expression)});
    body.finish(nullptr);
  }

  /// Of the function that is being lowered.
  Location location() const { return location_; }

  void finish() {
    if (debug_) debug_->finalize();
  }

private:
  FunctionLowering defineEntry(llvm::StringRef name, llvm::Type* result, const Expr& first) {
    auto* type = llvm::FunctionType::get(result, /*isVarArg=*/false);
    return define(*llvm::Function::Create(type, llvm::Function::ExternalLinkage, name, module_), name,
                  first.range.begin);
  }

  FunctionLowering define(llvm::Function& function, llvm::StringRef name, Location location) {
    function.addFnAttrs(attributes_);
    ir::setLocality(function, /*isDefinition=*/true, relocation_);
    location_ = location;
    if (debug_)
      debug_->describeFunction(function, name, location, location, debugTypeOf(function),
                               llvm::DINode::FlagPrototyped);
    return {function, storage_, debug_.get()};
  }

  llvm::DISubroutineType* debugTypeOf(const llvm::Function& function) {
    std::vector<llvm::Metadata*> types(1 + function.arg_size(), debugTypeOfValues(*debug_));
    if (function.getReturnType()->isVoidTy()) types.front() = nullptr;
    if (function.getReturnType()->isIntegerTy())
      types.front() = debug_->createBasicType("int", 32, llvm::dwarf::DW_ATE_signed);
    return debug_->createSubroutineType(debug_->getOrCreateTypeArray(types));
  }

  llvm::Module& module_;
  llvm::LLVMContext& context_;
  Relocation relocation_;
  VariableStorage storage_;
  llvm::AttrBuilder attributes_;
  std::unique_ptr<ir::DebugInfo> debug_;
  Location location_;
};

} // namespace

std::unique_ptr<llvm::Module> lower(llvm::ArrayRef<Item> items, TopLevel topLevel, llvm::StringRef path,
                                    const Compilation& compilation, llvm::LLVMContext& context,
                                    VariableStorage storage) {
  const StageTimer timer(compilation.times, "lower to IR");
  std::unique_ptr<llvm::Module> module = ir::makeModule(context, path, compilation);
  ModuleLowering lowering(*module, compilation, storage);
  const Activity activity(
      [&](llvm::raw_ostream& out) { describePlace(compilation.sources, lowering.location(), out); });
  std::vector<const Expr*> expressions;
  for (const Item& item : items) {
    if (item.prototype)
      lowering.addFunction(item);
    else
      expressions.push_back(item.body);
  }
  if (!expressions.empty() && topLevel == TopLevel::Main) lowering.addMain(expressions);
  if (!expressions.empty() && topLevel == TopLevel::Action) lowering.addAction(expressions);
  lowering.finish();
  return module;
}

} // namespace trefoil::kaleidoscope
