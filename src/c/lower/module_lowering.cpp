#include "c/lower/module_lowering.h"

#include "c/check/messages.h"
#include "c/lower/assembly.h"
#include "c/lower/calls.h"
#include "c/lower/constants.h"
#include "c/lower/function_attributes.h"
#include "c/lower/function_lowering.h"
#include "c/lower/inline_wrappers.h"
#include "c/lower/lower.h"
#include "c/tree/constant.h"
#include "ir/module_setup.h"

namespace trefoil::c {
namespace {

using Global = llvm::GlobalValue;

constexpr int DefaultPriority = 65535;

bool isCommon(const Variable& variable, const SourceOptions& options) {
  const Attributes& attributes = variable.attributes;
  return (options.commonSymbols || attributes.has(Attribute::Common)) &&
         !attributes.has(Attribute::NoCommon) && !variable.initializer &&
         variable.storage == Storage::Static && !attributes.has(Attribute::Section) &&
         !attributes.has(Attribute::Alias);
}

/// One of the arrays that have a meaning to LLVM. Null if it would be empty.
llvm::GlobalVariable* defineList(llvm::Module& module, llvm::StringRef name,
                                 llvm::ArrayRef<llvm::Constant*> entries) {
  if (entries.empty()) return nullptr;
  llvm::ArrayType* type = llvm::ArrayType::get(entries[0]->getType(), entries.size());
  return new llvm::GlobalVariable(module, type, false, Global::AppendingLinkage,
                                  llvm::ConstantArray::get(type, entries), name);
}

} // namespace

ModuleLowering::ModuleLowering(const TranslationUnit& translationUnit, Environment& environment,
                               llvm::Module& output, VariableStorage variableStorage)
    : unit(translationUnit), env(environment), module(output), context(module.getContext()),
      storage(variableStorage), types(context, env.target),
      definitionAttributes_(ir::definitionAttributes(context, env)), globals_(unit.symbols.size()) {
  module.addModuleFlag(llvm::Module::Error, "wchar_size", 4);
  if (env.code.isOptimizing() && env.source.strictAliasing) aliasing.emplace(module);
  if (env.code.debugInfo) debug.emplace(module, env);
  if (!env.source.libraryKnowledge)
    definitionAttributes_ = definitionAttributes_.addAttribute(context, "no-builtins");
  definitionAttributes_ = unit.readsFloatEnvironment
                              ? definitionAttributes_.addAttribute(context, llvm::Attribute::StrictFP)
                              : definitionAttributes_.addAttribute(context, "no-trapping-math", "true");
}

void ModuleLowering::run() {
  for (const Symbol* symbol : unit.definitions)
    if (symbol->isAlwaysEmitted()) addressOf(*symbol);
  for (size_t next = 0; next < pending_.size();) define(*pending_[next++]);
  // Neighbours in the source are called and edited together, so they should share a part of an optimised
  // build.
  if (env.code.isOptimizing())
    for (const Symbol* symbol : unit.definitions)
      if (auto* function = llvm::dyn_cast_if_present<llvm::Function>(globals_[symbol->index]))
        module.getFunctionList().splice(module.end(), module.getFunctionList(), function->getIterator());
  separateInlineWrappers(module);
  lowerFileAssembly(*this);
  defineList(module, "llvm.global_ctors", constructors_);
  defineList(module, "llvm.global_dtors", destructors_);
  for (llvm::GlobalVariable* list :
       {defineList(module, "llvm.compiler.used", kept_), defineList(module, "llvm.used", retained_)})
    if (list) list->setSection("llvm.metadata");
  if (!debug) return;
  for (const Tag* tag : unit.usedEnums) debug->describe(tag->type);
  debug->finalize();
}

bool ModuleLowering::needsDefinition(const Symbol& symbol) const {
  const auto* function = as<Function>(&symbol);
  if (symbol.attributes.has(Attribute::WeakRef)) return false;
  if (!function || !function->isInlineOnly) return symbol.isDefined && !symbol.isInEarlierModule;
  return function->body && (env.code.isOptimizing() || symbol.attributes.has(Attribute::AlwaysInline));
}

llvm::GlobalValue* ModuleLowering::addressOf(const Symbol& symbol) {
  if (Global* known = globals_[symbol.index]) return known;
  Global* global = declare(symbol);
  globals_[symbol.index] = global;
  if (!needsDefinition(symbol)) return global;
  // The initializer of a static local may hold the addresses of its function's labels.
  if (const auto* variable = as<Variable>(&symbol); variable && variable->owner)
    define(symbol);
  else
    pending_.push_back(&symbol);
  return global;
}

/// Several C names may stand for one symbol. A definition replaces what the others declared.
llvm::GlobalValue* ModuleLowering::declare(const Symbol& symbol) {
  if (symbol.attributes.has(Attribute::WeakRef)) return declareWeakReference(symbol);
  Global* existing = symbol.linkage == Linkage::None ? nullptr : module.getNamedValue(symbol.symbolName());
  if (existing && weaklyReferenced_.erase(existing) && !symbol.attributes.has(Attribute::Weak))
    existing->setLinkage(Global::ExternalLinkage);
  if (existing && !needsDefinition(symbol)) return existing;

  Global* global = symbol.attributes.standsForAnother() && !symbol.isInEarlierModule ? declareAlias(symbol)
                   : symbol.kind == DeclKind::Function ? declareFunction(*as<Function>(&symbol))
                                                       : declareVariable(*as<Variable>(&symbol));
  setLinkage(symbol, *global);
  if (existing) {
    const auto isSame = [&](const Symbol* other) { return globals_[other->index] == existing; };
    if (llvm::any_of(pending_, isSame))
      env.diagnostics.report(symbol.nameRange(), msg::Redefinition, env.names.intern(symbol.symbolName()));
    if (env.diagnostics.hasErrors()) return global;
    global->takeName(existing);
    existing->replaceAllUsesWith(global);
    std::ranges::replace(globals_, existing, global);
    existing->eraseFromParent();
  }
  return global;
}

void ModuleLowering::setLinkage(const Symbol& symbol, llvm::GlobalValue& global) {
  const auto* function = as<Function>(&symbol);
  const auto* variable = as<Variable>(&symbol);
  const bool isOwnDefinition = needsDefinition(symbol) && !(function && function->isInlineOnly);
  if (symbol.linkage != Linkage::External && symbol.isDefined)
    return global.setLinkage(Global::InternalLinkage);
  if (symbol.attributes.has(Attribute::Weak))
    global.setLinkage(needsDefinition(symbol) ? Global::WeakAnyLinkage : Global::ExternalWeakLinkage);
  else if (needsDefinition(symbol) && !isOwnDefinition)
    global.setLinkage(Global::AvailableExternallyLinkage);
  else if (variable && isOwnDefinition && isCommon(*variable, env.source))
    global.setLinkage(Global::CommonLinkage);

  const Visibility visibility = symbol.attributes.operands().visibility;
  if (visibility == Visibility::Hidden ||
      (visibility == Visibility::Unspecified && env.source.hiddenVisibility && isOwnDefinition))
    global.setVisibility(Global::HiddenVisibility);
  if (visibility == Visibility::Protected) global.setVisibility(Global::ProtectedVisibility);
  ir::setLocality(global, isOwnDefinition, env.code.relocation);
}

llvm::AttributeList ModuleLowering::attributesOf(const Function& function, const ir::Signature& signature) {
  const bool isDefinition = needsDefinition(function);
  const auto lowerAnew = [&] {
    return lowerAttributes(env, function, signature,
                           isDefinition ? definitionAttributes_ : llvm::AttributeSet());
  };
  if (function.attributes.storedOperands) return lowerAnew();
  const auto [known, isNew] = functionAttributes_.try_emplace(
      {&signature, function.attributes.present, isDefinition * 2U + function.isInline});
  if (isNew) known->second = lowerAnew();
  return known->second;
}

llvm::GlobalValue* ModuleLowering::declareFunction(const Function& function) {
  const QualType type = function.body ? function.definedType : function.type;
  for (const QualType parameter : type->parameters())
    checkArgumentSize(env.diagnostics, parameter, function.nameRange());
  const ir::Signature& signature = types.signatureOf(type);
  llvm::Function* result =
      llvm::Function::Create(signature.type, Global::ExternalLinkage, function.symbolName(), module);
  result->setAttributes(attributesOf(function, signature));
  if (function.attributes.alignment) result->setAlignment(llvm::Align(function.attributes.alignment));
  result->setCallingConv(signature.convention);
  return result;
}

llvm::GlobalValue* ModuleLowering::declareVariable(const Variable& variable) {
  std::string name = variable.name ? variable.symbolName().str() : ".literal";
  if (variable.owner && variable.name && variable.attributes.operands().symbolName.empty())
    name = variable.owner->name->text().str() + "." + name;
  auto* global = new llvm::GlobalVariable(module, types.memoryType(variable.type), false,
                                          Global::ExternalLinkage, nullptr, name);
  const QualType element = baseElement(variable.type);
  global->setConstant(element.isConst() && !element.isVolatile() && !variable.isInitializedByAction &&
                      !(variable.isDefined && isCommon(variable, env.source)));
  const Attributes& attributes = variable.attributes;
  if (variable.storage == Storage::Thread) {
    // Both count the models in one order; LLVM's first is "not thread-local".
    const unsigned byOption = static_cast<unsigned>(env.code.conventions.threadLocals) + 1;
    global->setThreadLocalMode(static_cast<Global::ThreadLocalMode>(
        attributes.has(Attribute::TlsModel) ? threadModelNamed(attributes.operands().tlsModel) : byOption));
  }
  if (attributes.has(Attribute::NoSanitizeAddress)) {
    Global::SanitizerMetadata exemption;
    exemption.NoAddress = true;
    global->setSanitizerMetadata(exemption);
  }
  global->setAlignment(alignmentOf(variable));
  return global;
}

llvm::GlobalValue* ModuleLowering::declareAlias(const Symbol& alias) {
  Global* aliasee = addressOf(*alias.attributes.operands().aliased);
  if (alias.attributes.has(Attribute::Ifunc))
    return llvm::GlobalIFunc::create(types.signatureOf(alias.type).type, 0, Global::ExternalLinkage,
                                     alias.symbolName(), aliasee, &module);
  Global* result = llvm::GlobalAlias::create(Global::ExternalLinkage, alias.symbolName(), aliasee);
  result->setThreadLocal(aliasee->isThreadLocal());
  return result;
}

/// Another name for a symbol, whose use does not oblige the linker to find that.
llvm::GlobalValue* ModuleLowering::declareWeakReference(const Symbol& reference) {
  const Attributes::Operands& operands = reference.attributes.operands();
  if (operands.aliased) return addressOf(*operands.aliased);
  if (Global* existing = module.getNamedValue(operands.aliasTarget)) return existing;
  Global* global = reference.kind == DeclKind::Function ? declareFunction(*as<Function>(&reference))
                                                        : declareVariable(*as<Variable>(&reference));
  global->setName(operands.aliasTarget);
  global->setLinkage(Global::ExternalWeakLinkage);
  weaklyReferenced_.insert(global);
  return global;
}

void ModuleLowering::define(const Symbol& symbol) {
  Global& global = *addressOf(symbol);
  registerWithRuntime(symbol, global);
  if (auto* object = llvm::dyn_cast<llvm::GlobalObject>(&global))
    object->setSection(symbol.attributes.operands().section);
  if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global))
    return defineVariable(*as<Variable>(&symbol), *variable);
  if (auto* function = llvm::dyn_cast<llvm::Function>(&global))
    lowerFunction(*this, *as<Function>(&symbol), *function);
}

void ModuleLowering::defineVariable(const Variable& variable, llvm::GlobalVariable& global) {
  global.setExternallyInitialized(variable.isInitializedByAction && findNonConstant(*variable.initializer));
  global.replaceInitializer(variable.initializer && !global.isExternallyInitialized()
                                ? lowerConstant(*this, *variable.initializer)
                                : llvm::Constant::getNullValue(global.getValueType()));
  if (debug && variable.name)
    debug->describeGlobal(variable, global,
                          variable.owner ? currentFunction->builder.function().getSubprogram() : nullptr);
}

void ModuleLowering::registerWithRuntime(const Symbol& symbol, llvm::GlobalValue& global) {
  const Attributes& attributes = symbol.attributes;
  if (attributes.has(Attribute::Used)) kept_.push_back(&global);
  if (attributes.has(Attribute::Retain)) retained_.push_back(&global);
  if (symbol.kind != DeclKind::Function) return;
  const auto entry = [&](std::optional<uint16_t> priority) {
    return llvm::ConstantStruct::getAnon(
        {llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), priority.value_or(DefaultPriority)), &global,
         llvm::Constant::getNullValue(global.getType())});
  };
  if (attributes.has(Attribute::Constructor))
    constructors_.push_back(entry(attributes.operands().constructorPriority));
  if (attributes.has(Attribute::Destructor))
    destructors_.push_back(entry(attributes.operands().destructorPriority));
}

llvm::GlobalVariable* ModuleLowering::makeConstant(llvm::Constant* value, llvm::Align alignment,
                                                   const llvm::Twine& name) {
  llvm::GlobalVariable*& global = constants_[value];
  if (!global) {
    global = new llvm::GlobalVariable(module, value->getType(), true, Global::PrivateLinkage, value, name);
    global->setUnnamedAddr(Global::UnnamedAddr::Global);
  }
  global->setAlignment(std::max(alignment, global->getAlign().valueOrOne()));
  return global;
}

llvm::GlobalVariable* ModuleLowering::addressOf(const StringExpr& string) {
  const StringExpr* last = lastString_.first;
  if (!last || last->type != string.type || last->bytes != string.bytes)
    lastString_ = {&string, makeConstant(lowerConstant(*this, string), alignmentOf(string.type), ".str")};
  return lastString_.second;
}

std::unique_ptr<llvm::Module> lower(const TranslationUnit& unit, Environment& env, llvm::StringRef sourcePath,
                                    llvm::LLVMContext& context, VariableStorage storage) {
  std::unique_ptr<llvm::Module> module = ir::makeModule(context, sourcePath, env);
  ModuleLowering(unit, env, *module, storage).run();
  ir::finishModule(*module, env);
  return module;
}

} // namespace trefoil::c
