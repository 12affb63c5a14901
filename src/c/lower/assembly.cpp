#include "c/lower/assembly.h"

#include "c/lex/literals.h"
#include "c/lower/arithmetic.h"
#include "c/lower/constants.h"
#include "c/lower/places.h"
#include "c/lower/statements.h"
#include "c/lower/values.h"
#include "c/tree/constant.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>

namespace trefoil::c {
namespace {

class AssemblyLowering {
public:
  AssemblyLowering(FunctionLowering& state, const AssemblyStmt& statement)
      : state_(state), builder_(state.builder), statement_(statement) {}

  void run() {
    for (const AssemblyOperand& output : statement_.outputs) addOutput(output);
    for (const AssemblyOperand& input : statement_.inputs) addInput(input);
    for (const auto [output, place] : llvm::zip(statement_.outputs, places_))
      if (output.isReadWrite) addInputHalf(output, place);
    constraints_.append(statement_.labels.size(), "!i");
    for (const llvm::StringRef clobber : statement_.clobbers)
      constraints_.push_back(("~{" + clobber + "}").str());
    // As in GCC, no statement on x86 has to say that it changes the flags.
    if (state_.module.env.target.triple.isX86()) constraints_.push_back("~{dirflag},~{fpsr},~{flags}");

    state_.locate(statement_.location);
    if (!statement_.labels.empty()) return emitJump();
    storeOutputs(*describe(builder_.CreateCall(makeCallee(), arguments_)));
  }

private:
  void addAddress(const Place& place, const llvm::Twine& constraint) {
    const bool hasSize = place.type->isComplete() && !place.type->hasVariableSize;
    pointees_.emplace_back(arguments_.size(),
                           hasSize ? state_.types.memoryType(place.type) : builder_.getInt8Ty());
    addValue(place.address.pointer, constraint);
  }
  void addValue(llvm::Value* value, const llvm::Twine& constraint) {
    arguments_.push_back(value);
    constraints_.push_back(constraint.str());
  }

  void addOutput(const AssemblyOperand& output) {
    const Place& place = places_.emplace_back(emitPlace(state_, *output.value));
    if (output.isInMemory) return addAddress(place, "=*" + output.constraint);
    results_.push_back(state_.types.valueType(output.registerType));
    constraints_.push_back(("=" + output.constraint).str());
  }

  void addInput(const AssemblyOperand& input) {
    const Expr& expr = *input.value;
    if (input.isInMemory) return addAddress(emitPlace(state_, expr), "*" + input.constraint);
    if (expr.type->isAggregate())
      return addValue(readPlace(emitPlace(state_, expr), input), input.constraint);
    llvm::Value* value =
        input.isConstant && evaluate(expr) ? lowerConstant(state_.module, expr) : emitScalar(state_, expr);
    addValue(convertValue(value, expr.type, input.registerType), input.constraint);
  }

  void addInputHalf(const AssemblyOperand& output, const Place& place) {
    if (!output.registerType) return addAddress(place, "*" + output.inputConstraint);
    addValue(readPlace(place, output), output.inputConstraint);
  }

  llvm::Value* convertValue(llvm::Value* value, QualType from, QualType to) {
    if (to->isBool()) return builder_.CreateTrunc(value, builder_.getInt1Ty());
    return value->getType() == state_.types.valueType(to) ? value : convertScalar(state_, value, from, to);
  }

  llvm::Value* readPlace(const Place& place, const AssemblyOperand& operand) {
    const QualType type = withoutAtomic(place.type);
    if (!type->isAggregate()) return convertValue(load(state_, place), type, operand.registerType);
    llvm::Value* bits = builder_.CreateAlignedLoad(builder_.getIntNTy(type->size() * 8),
                                                   place.address.pointer, place.address.alignment);
    return builder_.CreateZExt(bits, state_.types.valueType(operand.registerType));
  }

  void writePlace(const Place& place, const AssemblyOperand& operand, llvm::Value* value) {
    const QualType type = withoutAtomic(place.type);
    if (type->isAggregate())
      builder_.CreateAlignedStore(builder_.CreateTrunc(value, builder_.getIntNTy(type->size() * 8)),
                                  place.address.pointer, place.address.alignment);
    else
      store(state_, place, convertValue(value, operand.registerType, type));
  }

  llvm::InlineAsm* makeCallee() const {
    llvm::Type* result = results_.empty()       ? builder_.getVoidTy()
                         : results_.size() == 1 ? results_[0]
                                                : llvm::StructType::get(builder_.getContext(), results_);
    const auto parameters = llvm::map_to_vector(arguments_, std::mem_fn(&llvm::Value::getType));
    return llvm::InlineAsm::get(llvm::FunctionType::get(result, parameters, false), statement_.text.text,
                                llvm::join(constraints_, ","), statement_.isVolatile);
  }

  llvm::CallBase* describe(llvm::CallBase* call) const {
    llvm::LLVMContext& context = builder_.getContext();
    for (const auto& [index, type] : pointees_)
      call->addParamAttr(index, llvm::Attribute::get(context, llvm::Attribute::ElementType, type));
    call->setDoesNotThrow();
    if (!statement_.isVolatile && !llvm::is_contained(statement_.clobbers, "memory") &&
        llvm::none_of(statement_.outputs, std::mem_fn(&AssemblyOperand::isInMemory)))
      call->setMemoryEffects(pointees_.empty() ? llvm::MemoryEffects::none()
                                               : llvm::MemoryEffects::readOnly());

    // The assembler's complaint about a line comes back with that line's entry.
    const llvm::ArrayRef<Location> lines = statement_.text.lines;
    const auto entries = llvm::map_to_vector(
        lines.empty() ? llvm::ArrayRef(statement_.location) : lines, [&](Location line) -> llvm::Metadata* {
          return llvm::ConstantAsMetadata::get(builder_.getInt64(line.raw));
        });
    call->setMetadata("srcloc", llvm::MDNode::get(context, entries));
    for (llvm::Type* type : llvm::concat<llvm::Type* const>(results_, call->getFunctionType()->params()))
      if (type->isVectorTy())
        llvm::AttributeFuncs::updateMinLegalVectorWidthAttr(builder_.function(),
                                                            type->getPrimitiveSizeInBits());
    return call;
  }

  void storeOutputs(llvm::CallBase& call) {
    unsigned next = 0;
    for (const auto [output, place] : llvm::zip(statement_.outputs, places_))
      if (!output.isInMemory)
        writePlace(place, output, results_.size() == 1 ? &call : builder_.CreateExtractValue(&call, next++));
  }

  /// Each label is reached through a block of its own, which stores the outputs and runs the cleanups.
  void emitJump() {
    if (!builder_.isReachable()) return;
    ir::JumpTarget next{"asm.next"};
    llvm::SmallVector<ir::JumpTarget> exits(statement_.labels.size(), {"asm.goto"});
    const auto blocks =
        llvm::map_to_vector(exits, [&](ir::JumpTarget& exit) { return builder_.blockOf(exit); });
    llvm::CallBase& call =
        *describe(builder_.CreateCallBr(makeCallee(), builder_.blockOf(next), blocks, arguments_));
    builder_.endBlock();
    for (const auto [exit, label] : llvm::zip(exits, statement_.labels)) {
      builder_.placeOpen(exit);
      storeOutputs(call);
      lowerGoto(state_, *label);
    }
    builder_.placeOpen(next);
    storeOutputs(call);
  }

  FunctionLowering& state_;
  ir::FunctionBuilder& builder_;
  const AssemblyStmt& statement_;
  llvm::SmallVector<Place, 4> places_; ///< Of the outputs.
  llvm::SmallVector<llvm::Type*, 4> results_;
  llvm::SmallVector<llvm::Value*, 8> arguments_;
  llvm::SmallVector<std::pair<unsigned, llvm::Type*>, 4> pointees_; ///< Of the arguments that are addresses.
  llvm::SmallVector<std::string, 8> constraints_;
};

/// Each line follows a line marker, by which the assembler reports a fault at its place in the source.
std::string withLineMarkers(SourceManager& sources, const AssemblyText& assembly) {
  std::string result;
  llvm::StringRef rest = assembly.text;
  for (const Location location : assembly.lines) {
    llvm::StringRef line;
    std::tie(line, rest) = rest.split('\n');
    const Position position = sources.positionOf(location);
    result += "# " + std::to_string(position.line) + " " + quoted(position.path) + "\n" + line.str() + "\n";
  }
  return result;
}

/// Until now the variable was lowered as a global one with the register's name.
void replaceByStackPointer(llvm::GlobalVariable& global) {
  for (llvm::User* user : llvm::make_early_inc_range(global.users())) {
    if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(user)) continue;
    auto* access = llvm::cast<llvm::Instruction>(user);
    llvm::IRBuilder<> builder(access);
    if (auto* write = llvm::dyn_cast<llvm::StoreInst>(access))
      builder.CreateStackRestore(
          builder.CreateBitOrPointerCast(write->getValueOperand(), builder.getPtrTy()));
    else
      access->replaceAllUsesWith(
          builder.CreateBitOrPointerCast(builder.CreateStackSave(), access->getType()));
    access->eraseFromParent();
  }
  global.setLinkage(llvm::GlobalValue::PrivateLinkage);
  if (global.use_empty()) global.eraseFromParent();
}

} // namespace

void lowerAssembly(FunctionLowering& state, const AssemblyStmt& statement) {
  AssemblyLowering(state, statement).run();
}

void lowerFileAssembly(ModuleLowering& module) {
  for (const AssemblyText* assembly : module.unit.assembly)
    module.module.appendModuleInlineAsm(withLineMarkers(module.env.sources, *assembly));
  for (const Symbol* symbol : module.unit.definitions)
    if (const llvm::StringRef name = registerOf(*symbol); !name.empty())
      if (llvm::GlobalVariable* global = module.module.getGlobalVariable(name))
        replaceByStackPointer(*global);
}

} // namespace trefoil::c
