// After Braun et al., "Simple and Efficient Construction of Static Single Assignment Form" (2013), with the
// search put off until the function is whole.
//
// Within a block a read gives the last write. Otherwise it gives a placeholder for the value on entry. At the
// end, for each variable, a search backwards from those blocks finds where it is live; each block there gets
// a *candidate* phi, which is only an entry in a table. A candidate whose operands are all one value, or
// itself, is that value. Only those that survive become instructions.
//
// That search is the quickest for the usual function. Where many variables live across many blocks, it steps
// from one change of a variable straight to the one before, which `Dominance` finds.

#include "ir/variables.h"

#include "ir/debug_info.h"
#include "ir/dominance.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/CFG.h>

namespace trefoil::ir {

Variables::Id Variables::add(llvm::Type* type, llvm::StringRef name) {
  Variable& variable = variables_.emplace_back(Variable{type, name});
  if (storage_ == VariableStorage::StackSlots)
    variable.slot = builder_.makeSlot(type, builder_.function().getDataLayout().getABITypeAlign(type), name);
  return static_cast<Id>(variables_.size() - 1);
}

void Variables::describe(Id id, llvm::DILocalVariable* description, const llvm::DILocation* location) {
  Variable& variable = variableOf(id);
  if (variable.slot) return describeAddress(builder_, variable.slot, description, location);
  variable.description = description;
  variable.location = location;
}

Variables::Access& Variables::accessHere(Variable& variable) {
  llvm::BasicBlock* block = builder_.GetInsertBlock();
  if (variable.lastAccess == NoAccess || accesses_[variable.lastAccess].block != block)
    accesses_.push_back({.block = block, .previous = std::exchange(variable.lastAccess, accesses_.size())});
  return accesses_[variable.lastAccess];
}

llvm::Value* Variables::read(Id id) {
  Variable& variable = variableOf(id);
  if (variable.slot)
    return builder_.CreateAlignedLoad(variable.type, variable.slot, variable.slot->getAlign());
  Access& access = accessHere(variable);
  if (access.written) return access.written;
  // Any instruction with one operand will do. It is in no block, and its operand becomes the real value.
  if (!access.incoming) access.incoming = new llvm::FreezeInst(llvm::UndefValue::get(variable.type));
  return access.incoming;
}

void Variables::write(Id id, llvm::Value* value) {
  Variable& variable = variableOf(id);
  if (variable.slot) {
    builder_.CreateAlignedStore(value, variable.slot, variable.slot->getAlign());
    return;
  }
  accessHere(variable).written = value;
  if (variable.description)
    describeValue(value, variable.description, variable.location, *builder_.GetInsertBlock(),
                  builder_.GetInsertPoint());
}

void Variables::forget(Id id) {
  if (Variable& variable = variableOf(id); !variable.slot)
    accessHere(variable).written = llvm::UndefValue::get(variable.type);
}

/// Finds the value behind each placeholder, one variable at a time.
class Variables::Resolver {
public:
  explicit Resolver(llvm::Function& function, size_t accessCount)
      : function_(function), blocks_(function.getMaxBlockNumber()),
        patience_(StepsBeforeDominance * (blocks_.size() + accessCount)) {
    for (llvm::BasicBlock& block : function) {
      BlockState& state = blocks_[block.getNumber()];
      state.block = &block;
      state.firstPredecessor = predecessors_.size();
      for (const llvm::BasicBlock* predecessor : llvm::predecessors(&block))
        predecessors_.push_back(predecessor->getNumber());
      state.predecessorCount = predecessors_.size() - state.firstPredecessor;
    }
  }

  void resolve(const Variable& variable, llvm::ArrayRef<Access> accesses) {
    variable_ = &variable;
    candidates_.clear();
    llvm::SmallVector<const Access*, 16> reads;
    llvm::SmallVector<const Access*, 16> writes;
    for (uint32_t index = variable.lastAccess; index != NoAccess; index = accesses[index].previous) {
      if (accesses[index].incoming) reads.push_back(&accesses[index]);
      if (accesses[index].written) writes.push_back(&accesses[index]);
    }
    // Parameters mostly keep their first value.
    if (writes.size() == 1 && writes[0]->block->isEntryBlock() && !writes[0]->incoming) {
      for (const Access* read : reads) read->incoming->setOperand(0, writes[0]->written);
      return;
    }
    for (const Access* write : writes) stateOf(write->block->getNumber()).written = write->written;
    if (!dominance_ && steps_ > patience_) dominance_.emplace(function_);
    if (dominance_) dominance_->consider(llvm::map_to_vector(writes, std::mem_fn(&Access::block)));
    for (const Access* read : reads) onEntryTo(read->block->getNumber());
    findLiveBlocks();
    removeTrivialCandidates();
    makePhis();
    for (const Access* read : reads) read->incoming->setOperand(0, onEntryTo(read->block->getNumber()).value);
  }

private:
  using BlockNumber = uint32_t;
  static constexpr BlockNumber NoBlock = UINT32_MAX;
  /// For each block and access. By then the search has cost about as much as a dominator tree does.
  static constexpr size_t StepsBeforeDominance = 8;

  /// A value, or else the candidate of a block.
  struct Source {
    llvm::Value* value = nullptr;
    BlockNumber candidate = NoBlock;
    bool operator==(const Source&) const = default;
  };

  struct BlockState {
    llvm::BasicBlock* block = nullptr;
    uint32_t firstPredecessor = 0;
    uint32_t predecessorCount = 0;
    const Variable* variable = nullptr; ///< Whom the rest is about, so that nothing has to be cleared.
    llvm::Value* written = nullptr;
    Source onEntry; ///< Empty if the variable is not live here; the block's own number while a candidate.
  };

  BlockState& stateOf(BlockNumber number) {
    BlockState& state = blocks_[number];
    if (std::exchange(state.variable, variable_) != variable_) {
      state.written = nullptr;
      state.onEntry = {};
    }
    return state;
  }

  llvm::ArrayRef<BlockNumber> predecessorsOf(BlockNumber number) const {
    return llvm::ArrayRef(predecessors_)
        .slice(blocks_[number].firstPredecessor, blocks_[number].predecessorCount);
  }

  /// The blocks whose last values this one may begin with. The result holds until the next call.
  llvm::ArrayRef<BlockNumber> sourcesOf(BlockNumber number) {
    if (!dominance_ || dominance_->mayMerge(*blocks_[number].block)) return predecessorsOf(number);
    const llvm::BasicBlock* change = dominance_->lastChangeBefore(*blocks_[number].block);
    return change ? llvm::ArrayRef(onlySource_ = change->getNumber()) : llvm::ArrayRef<BlockNumber>();
  }

  Source onEntryTo(BlockNumber number) {
    BlockState& state = stateOf(number);
    if (state.onEntry == Source{}) state.onEntry.candidate = candidates_.emplace_back(number);
    // Follow the candidates that were replaced, and shorten the chain for the next time.
    Source source = state.onEntry;
    while (!source.value && blocks_[source.candidate].onEntry != source)
      source = blocks_[source.candidate].onEntry;
    for (Source* link = &state.onEntry; *link != source;)
      link = &blocks_[std::exchange(*link, source).candidate].onEntry;
    return source;
  }

  Source onExitFrom(BlockNumber number) {
    llvm::Value* written = stateOf(number).written;
    return written ? Source{written} : onEntryTo(number);
  }

  void findLiveBlocks() {
    for (size_t next = 0; next < candidates_.size();)
      for (const BlockNumber predecessor : sourcesOf(candidates_[next++])) onExitFrom(predecessor);
    steps_ += candidates_.size();
  }

  bool replaceIfTrivial(BlockNumber number) {
    Source only;
    for (const BlockNumber predecessor : sourcesOf(number)) {
      const Source source = onExitFrom(predecessor);
      if (source.candidate == number || source == only) continue;
      if (only != Source{}) return false;
      only = source;
    }
    blocks_[number].onEntry = only == Source{} ? Source{llvm::UndefValue::get(variable_->type)} : only;
    return true;
  }

  /// A variable that is live in much of a huge function has too many to compare.
  void sortCandidates() {
    if (candidates_.size() < blocks_.size() / 8) return llvm::sort(candidates_);
    candidates_.clear();
    for (const auto [number, state] : llvm::enumerate(blocks_))
      if (state.variable == variable_ && state.onEntry != Source{}) candidates_.push_back(number);
  }

  /// Blocks are numbered from top to bottom, so one round settles everything but loops. Those settle from the
  /// inside out, so the rounds go down and up in turn.
  void removeTrivialCandidates() {
    sortCandidates();
    while (std::erase_if(candidates_, [&](BlockNumber number) { return replaceIfTrivial(number); }) != 0)
      std::ranges::reverse(candidates_);
    if (!llvm::is_sorted(candidates_)) std::ranges::reverse(candidates_);
  }

  void makePhis() {
    for (const BlockNumber number : candidates_) {
      BlockState& state = blocks_[number];
      state.onEntry = {llvm::PHINode::Create(variable_->type, state.predecessorCount, variable_->name,
                                             state.block->begin())};
    }
    for (const BlockNumber number : candidates_) {
      auto* phi = llvm::cast<llvm::PHINode>(blocks_[number].onEntry.value);
      for (const BlockNumber predecessor : predecessorsOf(number))
        phi->addIncoming(onExitFrom(predecessor).value, blocks_[predecessor].block);
      if (variable_->description)
        describeValue(phi, variable_->description, variable_->location, *phi->getParent(),
                      phi->getParent()->getFirstInsertionPt());
    }
  }

  llvm::Function& function_;
  std::vector<BlockState> blocks_;
  const size_t patience_;
  size_t steps_ = 0;
  std::optional<Dominance> dominance_;
  BlockNumber onlySource_ = NoBlock;
  std::vector<BlockNumber> predecessors_;
  std::vector<BlockNumber> candidates_;
  const Variable* variable_ = nullptr;
};

void Variables::finish() {
  if (llvm::none_of(accesses_, [](const Access& access) { return access.incoming; })) return;
  Resolver resolver(builder_.function(), accesses_.size());
  for (const Variable& variable : variables_) resolver.resolve(variable, accesses_);

  // One placeholder may stand for another, as after `a = b`. Being its user, it is kept up to date.
  for (const Access& access : accesses_) {
    if (!access.incoming) continue;
    llvm::Value* value = access.incoming->getOperand(0);
    access.incoming->replaceAllUsesWith(value == access.incoming ? llvm::UndefValue::get(value->getType())
                                                                 : value);
    access.incoming->deleteValue();
  }
}

} // namespace trefoil::ir
