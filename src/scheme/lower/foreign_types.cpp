#include "scheme/lower/foreign_types.h"

#include "datum/foreign_type.h"
#include "ir/module_setup.h"

namespace trefoil::scheme {
namespace {

using datum::ForeignType;
using datum::WordSize;
using foreign::Type;
using llvm::Value;

static_assert(static_cast<int>(Type::Kind::Other) == static_cast<int>(ForeignType::Kind::Other));

/// In memory a boolean takes a byte.
void storeScalar(ir::FunctionBuilder& out, Value* value, Value* to) {
  out.CreateStore(value->getType()->isIntegerTy(1) ? out.CreateZExt(value, out.getInt8Ty()) : value, to);
}

Value* loadScalar(ir::FunctionBuilder& out, llvm::Type* type, Value* from) {
  return type->isIntegerTy(1) ? out.CreateIsNotNull(out.CreateLoad(out.getInt8Ty(), from))
                              : out.CreateLoad(type, from);
}

Value* wordAt(ir::FunctionBuilder& out, Value* array, size_t index) {
  return out.CreatePtrAdd(array, out.getInt64(index * WordSize));
}

} // namespace

llvm::Constant* ForeignTypes::valueOf(const ForeignUses::Type& use) {
  return tagged(
      describe(*use.type, use.exportedAs.empty() ? Variant::Plain : Variant::Exported, use.exportedAs));
}

ir::Signature ForeignTypes::signatureOf(const Type& function, llvm::ArrayRef<ir::AbiType> further) const {
  auto arguments =
      llvm::map_to_vector<6>(function.parameters, [&](const Type* each) { return forCalls(*each); });
  llvm::append_range(arguments, further);
  return ir::makeSignature(context_, forCalls(*function.element), arguments,
                           function.isVariadic ? std::optional(function.parameters.size()) : std::nullopt,
                           convention());
}

void ForeignTypes::reserve(llvm::StringRef symbol) {
  if (llvm::GlobalValue* own = module_.getNamedValue(symbol); own && own->hasLocalLinkage())
    own->setName("scheme." + symbol);
}

llvm::GlobalVariable* ForeignTypes::describe(const Type& type, Variant variant, llvm::StringRef symbol) {
  if (variant == Variant::Text && !isText(type)) variant = Variant::Plain;
  llvm::GlobalVariable*& global = descriptions_[{&type, variant, symbol}];
  if (global) return global;
  llvm::Type* word = llvm::Type::getInt64Ty(context_);
  llvm::PointerType* pointer = llvm::PointerType::getUnqual(context_);
  global = new llvm::GlobalVariable(module_, word, false, llvm::GlobalValue::InternalLinkage, nullptr,
                                    "foreign.type");
  global->setAlignment(llvm::Align(WordSize));

  // Whoever exports a function has written its prototype, and means a string by `const char *`.
  const auto parameters = llvm::map_to_vector(type.parameters, [&](const Type* each) -> llvm::Constant* {
    return describe(*each, variant == Variant::Exported ? Variant::Text : Variant::Plain);
  });
  const bool isFunction = type.is(Type::Kind::Function);
  const bool isCallable =
      isFunction && variant == Variant::Plain && !type.isVariadic && !type.findImpassable();
  const unsigned flags = (type.isSigned ? ForeignType::Signed : 0) |
                         (type.isCharacter ? ForeignType::Character : 0) |
                         (type.hasConstElement ? ForeignType::ConstElement : 0) |
                         (variant == Variant::Text ? ForeignType::ReadsAsText : 0);
  const auto number = [&](uint64_t value) { return statics_.integer(value); };
  const auto text = [&](llvm::StringRef value) {
    return statics_.define("foreign.name", llvm::ConstantDataArray::getString(context_, value));
  };
  llvm::Constant* null = llvm::Constant::getNullValue(pointer);
  llvm::Constant* const fields[] = {
      statics_.offsetBy(statics_.external("TrefoilCTypeType"), static_cast<uint64_t>(datum::Kind::Record)),
      number(static_cast<uint64_t>(type.kind)),
      number(flags),
      number(type.size),
      number(type.alignment),
      text(type.spelling),
      type.is(Type::Kind::Record) ? text(type.identity) : null,
      type.element ? describe(*type.element, isFunction ? Variant::Text : Variant::Plain) : null,
      number(parameters.size()),
      parameters.empty() ? null
                         : statics_.define("foreign.parameters",
                                           llvm::ConstantArray::get(
                                               llvm::ArrayType::get(pointer, parameters.size()), parameters)),
      isCallable ? defineReceiver(type, global, "trefoilCallBack") : null,
      isCallable ? defineCaller(type) : null,
      null};
  static_assert(sizeof fields == sizeof(ForeignType));
  global->replaceInitializer(llvm::ConstantStruct::getAnon(fields));
  return global;
}

llvm::Function* ForeignTypes::define(llvm::FunctionType* type, llvm::AttributeList attributes,
                                     const llvm::Twine& name) {
  auto* function = llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage, name, module_);
  function->setAttributes(attributes);
  function->addFnAttrs(llvm::AttrBuilder(context_, ir::definitionAttributes(context_, compilation_)));
  return function;
}

llvm::Function* ForeignTypes::defineReceiver(const Type& function, llvm::Constant* description,
                                             llvm::StringRef entry, llvm::Constant* last) {
  const ir::Signature signature = signatureOf(function);
  ir::FunctionBuilder out(*define(signature.type, signature.attributes, "foreign.receiver"));
  const auto roomFor = [&](const ir::Passing& passing) {
    return out.makeTemporary(passing.size, passing.alignment).pointer;
  };
  const ir::Received received = ir::receiveParameters(out, signature);
  Value* arguments =
      out.makeTemporary(WordSize * (received.parameters.size() + 1), llvm::Align(WordSize)).pointer;
  for (const auto [index, parameter, passing] : llvm::enumerate(received.parameters, signature.arguments)) {
    Value* place = passing.scalar ? roomFor(passing) : parameter.value;
    if (passing.scalar) storeScalar(out, parameter.value, place);
    out.CreateStore(place, wordAt(out, arguments, index));
  }
  llvm::Type* scalar = signature.result.scalar;
  Value* result = scalar ? roomFor(signature.result) : received.result.pointer;
  llvm::SmallVector<Value*> operands{tagged(description), arguments, result};
  if (last) operands.push_back(last);
  const auto types = llvm::map_to_vector(operands, std::mem_fn(&Value::getType));
  out.CreateCall(module_.getOrInsertFunction(entry, llvm::FunctionType::get(out.getVoidTy(), types, false)),
                 operands);
  ir::emitReturn(out, signature,
                 !scalar              ? ir::Operand(received.result)
                 : scalar->isVoidTy() ? ir::Operand()
                                      : loadScalar(out, scalar, result));
  out.finish();
  return &out.function();
}

llvm::Function* ForeignTypes::defineCaller(const Type& function) {
  llvm::Type* pointer = llvm::PointerType::getUnqual(context_);
  llvm::Function& caller =
      *define(llvm::FunctionType::get(llvm::Type::getVoidTy(context_), {pointer, pointer, pointer}, false),
              {}, "foreign.caller");
  ir::FunctionBuilder out(caller);
  const ir::Signature signature = signatureOf(function);
  llvm::SmallVector<ir::Operand> arguments;
  for (const auto [index, passing] : llvm::enumerate(signature.arguments)) {
    Value* place = out.CreateLoad(pointer, wordAt(out, caller.getArg(1), index));
    arguments.push_back(passing.scalar ? ir::Operand(loadScalar(out, passing.scalar, place))
                                       : ir::Address{place, llvm::Align(1)});
  }
  llvm::CallInst* call =
      ir::emitCall(out, signature, caller.getArg(0), arguments, {caller.getArg(2), llvm::Align(1)});
  if (Value* result = ir::scalarResult(out, signature, call)) storeScalar(out, result, caller.getArg(2));
  out.CreateRetVoid();
  out.endBlock();
  out.finish();
  return &caller;
}

void ForeignTypes::defineExport(const ForeignUses::Type& use, llvm::Constant* description) {
  llvm::Function* function = defineReceiver(*use.type, describe(*use.type, Variant::Exported, use.exportedAs),
                                            "trefoilCallExport", description);
  reserve(use.exportedAs);
  if (llvm::GlobalValue* declared = module_.getNamedValue(use.exportedAs)) {
    declared->replaceAllUsesWith(function);
    declared->eraseFromParent();
  }
  // Its frame must stay that of a C function, between Scheme's.
  function->addFnAttr(llvm::Attribute::NoInline);
  exportAs(*function, use.exportedAs);
}

} // namespace trefoil::scheme
