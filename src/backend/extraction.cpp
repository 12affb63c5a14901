#include "backend/extraction.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace trefoil {
namespace {

using llvm::cast;
using llvm::dyn_cast;
using llvm::GlobalValue;
using Role = Selection::Role;

/// llvm::CloneModule would declare every global and copy all debug information, for each part.
class Extractor final : public llvm::ValueMaterializer {
public:
  explicit Extractor(const llvm::Module& whole)
      : whole_(whole), part_(std::make_unique<llvm::Module>("", whole.getContext())) {}

  std::unique_ptr<llvm::Module> run(const Selection& selection) {
    part_->setSourceFileName(whole_.getSourceFileName());
    part_->setTargetTriple(whole_.getTargetTriple());
    part_->setDataLayout(whole_.getDataLayout());
    if (selection.takesAssembly) part_->setModuleInlineAsm(whole_.getModuleInlineAsm());
    for (const llvm::NamedMDNode& list : whole_.named_metadata())
      for (const llvm::MDNode* node : list.operands())
        part_->getOrInsertNamedMetadata(list.getName())->addOperand(const_cast<llvm::MDNode*>(node));

    // Any initialiser or body may refer to any member, or to its labels.
    for (const auto& [member, role] : selection.members) copies_[member] = outline(*member, role);
    for (const auto& [member, role] : selection.members) fill(*member, *cast<GlobalValue>(copies_[member]));
    return std::move(part_);
  }

  llvm::Value* materialize(llvm::Value* value) override {
    const auto* global = dyn_cast<GlobalValue>(value);
    if (!global) return nullptr;
    llvm::GlobalObject* copy = makeObject(*global);
    copy->setLinkage(global->hasExternalWeakLinkage() ? GlobalValue::ExternalWeakLinkage
                                                      : GlobalValue::ExternalLinkage);
    if (!global->isDeclaration()) copy->setSection("");
    if (!global->hasLocalLinkage()) return copy;
    hide(*global, *copy);
    if (const auto* variable = dyn_cast<llvm::GlobalVariable>(global)) copy->copyMetadata(variable, 0);
    return copy;
  }

private:
  /// A function or a variable that is like `original`, but for having no definition yet.
  llvm::GlobalObject* makeObject(const GlobalValue& original) {
    llvm::GlobalObject* copy = nullptr;
    if (auto* type = dyn_cast<llvm::FunctionType>(original.getValueType())) {
      llvm::Function* function = llvm::Function::Create(
          type, GlobalValue::ExternalLinkage, original.getAddressSpace(), original.getName(), part_.get());
      if (const auto* model = dyn_cast<llvm::Function>(&original)) {
        function->copyAttributesFrom(model);
        function->setPersonalityFn(nullptr);
        function->setPrefixData(nullptr);
        function->setPrologueData(nullptr);
      }
      copy = function;
    } else {
      auto* variable = new llvm::GlobalVariable(
          *part_, original.getValueType(), false, GlobalValue::ExternalLinkage, nullptr, original.getName(),
          nullptr, original.getThreadLocalMode(), original.getAddressSpace());
      if (const auto* model = dyn_cast<llvm::GlobalVariable>(&original)) {
        variable->copyAttributesFrom(model);
        variable->setConstant(model->isConstant());
      }
      copy = variable;
    }
    copy->setVisibility(original.getVisibility());
    copy->setDSOLocal(original.isDSOLocal());
    return copy;
  }

  GlobalValue* outline(const GlobalValue& original, Role role) {
    GlobalValue* copy = nullptr;
    if (const auto* alias = dyn_cast<llvm::GlobalAlias>(&original)) {
      llvm::GlobalAlias* made = llvm::GlobalAlias::create(alias->getValueType(), alias->getAddressSpace(),
                                                          alias->getLinkage(), alias->getName(), part_.get());
      made->copyAttributesFrom(alias);
      copy = made;
    } else if (const auto* choice = dyn_cast<llvm::GlobalIFunc>(&original)) {
      llvm::GlobalIFunc* made =
          llvm::GlobalIFunc::create(choice->getValueType(), choice->getAddressSpace(), choice->getLinkage(),
                                    choice->getName(), nullptr, part_.get());
      made->copyAttributesFrom(choice);
      copy = made;
    } else {
      copy = makeObject(original);
    }
    if (const auto* function = dyn_cast<llvm::Function>(&original))
      for (const llvm::BasicBlock& block : *function)
        copies_[&block] = llvm::BasicBlock::Create(part_->getContext(), "", cast<llvm::Function>(copy));

    const bool isHidden = original.hasLocalLinkage() && role != Role::Own;
    copy->setLinkage(role == Role::Known ? GlobalValue::AvailableExternallyLinkage
                     : isHidden          ? GlobalValue::ExternalLinkage
                                         : original.getLinkage());
    if (isHidden) hide(original, *copy);
    return copy;
  }

  static void hide(const GlobalValue& original, GlobalValue& copy) {
    copy.setVisibility(GlobalValue::HiddenVisibility);
    if (original.hasAtLeastLocalUnnamedAddr()) copy.setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    // Only its linkage said that it is not the C library's.
    if (auto* function = dyn_cast<llvm::Function>(&copy)) function->addFnAttr(llvm::Attribute::NoBuiltin);
  }

  void fill(const GlobalValue& original, GlobalValue& copy) {
    if (const auto* object = dyn_cast<llvm::GlobalObject>(&original))
      cast<llvm::GlobalObject>(copy).copyMetadata(object, 0);
    if (const auto* function = dyn_cast<llvm::Function>(&original))
      copyBody(*function, cast<llvm::Function>(copy));
    else if (const auto* variable = dyn_cast<llvm::GlobalVariable>(&original))
      cast<llvm::GlobalVariable>(copy).setInitializer(mapper_.mapConstant(*variable->getInitializer()));
    else
      copy.setOperand(0, mapper_.mapValue(*original.getOperand(0)));
  }

  void copyBody(const llvm::Function& original, llvm::Function& copy) {
    if (original.hasPersonalityFn()) copy.setPersonalityFn(mapper_.mapConstant(*original.getPersonalityFn()));
    if (original.hasPrefixData()) copy.setPrefixData(mapper_.mapConstant(*original.getPrefixData()));
    if (original.hasPrologueData()) copy.setPrologueData(mapper_.mapConstant(*original.getPrologueData()));

    // LLVM's map watches each of its values, which for instructions would be most of the work.
    llvm::DenseMap<const llvm::Value*, llvm::Value*> locals;
    locals.reserve(original.getInstructionCount() + original.size() + original.arg_size());
    for (auto [argument, twin] : llvm::zip(original.args(), copy.args())) locals[&argument] = &twin;
    for (auto [block, twin] : llvm::zip(original, copy)) {
      locals[&block] = &twin;
      for (const llvm::Instruction& instruction : block) {
        llvm::Instruction* made = instruction.clone();
        made->insertInto(&twin, twin.end());
        made->cloneDebugInfoFrom(&instruction);
        locals[&instruction] = made;
      }
    }
    const auto map = [&](llvm::Value* value) {
      if (llvm::isa<llvm::ConstantData, llvm::InlineAsm, llvm::MetadataAsValue>(value)) return value;
      return llvm::isa<llvm::Constant>(value) ? mapper_.mapValue(*value) : locals.at(value);
    };
    for (llvm::BasicBlock& block : copy)
      for (llvm::Instruction& instruction : block) remap(instruction, map);
  }

  static void remap(llvm::Instruction& instruction, llvm::function_ref<llvm::Value*(llvm::Value*)> map) {
    for (llvm::Use& operand : instruction.operands()) operand = map(operand);
    if (auto* phi = dyn_cast<llvm::PHINode>(&instruction))
      for (const auto [index, from] : llvm::enumerate(phi->blocks()))
        phi->setIncomingBlock(index, cast<llvm::BasicBlock>(map(from)));
    for (llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange()))
      for (unsigned index = 0; index < record.getNumVariableLocationOps(); ++index)
        if (llvm::Value* location = record.getVariableLocationOp(index))
          record.replaceVariableLocationOp(index, map(location));
  }

  const llvm::Module& whole_;
  std::unique_ptr<llvm::Module> part_;
  llvm::ValueToValueMapTy copies_;
  llvm::ValueMapper mapper_{copies_, llvm::RF_NoModuleLevelChanges, nullptr, this};
};

} // namespace

std::unique_ptr<llvm::Module> extract(const llvm::Module& whole, const Selection& selection) {
  return Extractor(whole).run(selection);
}

void writeBitcode(const llvm::Module& module, llvm::SmallVectorImpl<char>& out) {
  llvm::BitcodeWriter writer(out);
  writer.writeModule(module);
  writer.writeStrtab();
}

} // namespace trefoil
