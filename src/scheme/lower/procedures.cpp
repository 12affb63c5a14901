#include "scheme/lower/procedures.h"

#include "scheme/cps/arities.h"
#include "scheme/lower/primitives.h"

#include <deque>

namespace trefoil::scheme {
namespace {

using datum::Tag;
using llvm::cast;
using llvm::Value;
using Style = cps::Call::Style;
using Term = cps::Term;

/// For a clause this small, the jump from the entry would be much of its time.
constexpr uint32_t SizeCopiedToEntry = 8;

/// LLVM's time for a function grows with about the square of its size.
constexpr unsigned MaxOptimizedInstructions = 20'000;

/// A continuation as a basic block.
struct Label {
  llvm::BasicBlock* block;
  llvm::SmallVector<HeldVariable, 2> parameters;
  const cps::Site* site; ///< Of the first way here.
};

class FunctionLowering {
public:
  FunctionLowering(llvm::Function& function, const cps::Procedure& procedure, ModuleParts& parts,
                   Convention& convention)
      : out_(function, parts), convention_(convention), procedure_(procedure) {
    if (parts.debugInfo) parts.debugInfo->beginFunction(function, *procedure.site);
    Convention::begin(out_);
  }

  void writeClause(const cps::Function& clause) {
    beginPrologue();
    writeBody(clause, Convention::arguments(out_, clause.parameters.size()));
    finish();
  }

  void writeEntry() {
    for (const cps::Function& clause : procedure_.clauses) {
      const auto [required, hasRest] = clause.arity;
      beginPrologue();
      llvm::BasicBlock* next = out_.newBlock("other.count");
      out_.leaveUnless(out_.CreateICmp(hasRest ? llvm::CmpInst::ICMP_UGE : llvm::CmpInst::ICMP_EQ,
                                       Convention::argumentCount(out_), out_.getInt64(required)),
                       next);
      const auto arguments =
          hasRest ? Convention::argumentsWithRest(out_, required) : Convention::arguments(out_, required);
      if (!Convention::isCalledDirectly(clause) || clause.size <= SizeCopiedToEntry) {
        writeBody(clause, arguments);
      } else {
        moveTo(procedure_.site);
        convention_.tailCall(out_, {convention_.clauseOf(clause), Convention::closure(out_), arguments});
      }
      out_.SetInsertPoint(next);
    }
    moveTo(procedure_.site);
    out_.raise(datum::Fault::ArgumentCount, out_.fixnum(Convention::argumentCount(out_)),
               out_.getInt64(cps::acceptedCounts(*cps::aritiesOf(*procedure_.self))));
    finish();
  }

private:
  void moveTo(const cps::Site* site) { out_.setSite(site_ = site); }

  /// Code without a line is the prologue, which a debugger runs before it stops in the procedure.
  void beginPrologue() {
    moveTo(procedure_.site);
    out_.SetCurrentDebugLocation({});
  }

  void finish() {
    out_.variables.finish();
    out_.finish();
    if (out_.function().getInstructionCount() > MaxOptimizedInstructions)
      out_.function().addFnAttr(llvm::Attribute::OptimizeNone);
  }

  void writeBody(const cps::Function& clause, llvm::ArrayRef<Value*> arguments) {
    const bool isOnlyClause = procedure_.clauses.size() == 1;
    held_[procedure_.self] = {Convention::closure(out_)};
    for (const auto [index, parameter] : llvm::enumerate(clause.parameters))
      bind(*parameter, {arguments[index]}, isOnlyClause ? index + 1 : 0);
    moveTo(procedure_.site);
    out_.poll();
    write(clause.body);
  }

  // Values.

  void bind(const cps::Value& value, const Held& held, unsigned parameterNumber = 0) {
    held_[&value] = held;
    if (value.name.empty() || !held.word || held.real || llvm::isa<llvm::Constant>(held.word)) return;
    if (!held.word->hasName()) held.word->setName(value.name);
    if (!out_.parts.debugInfo || !out_.isReachable() || !site_->location.isValid()) return;
    const ir::Variables::Id variable = out_.variables.add(out_.getInt64Ty(), value.name);
    const llvm::DILocation& location = *out_.parts.debugInfo->locationOf(site_);
    out_.variables.describe(variable, out_.parts.debugInfo->describe(value.name, location, parameterNumber),
                            &location);
    out_.variables.write(variable, held.word);
  }

  Held heldOf(const cps::Value& value) {
    Statics& statics = out_.parts.statics;
    if (value.procedure && !value.procedure->hasClosure)
      return {statics.staticProcedure(*value.procedure, convention_.entryOf(*value.procedure))};
    if (value.isLocal()) return held_.at(&value);
    if (value.kind == cps::Value::Kind::Flonum)
      return {.real = llvm::ConstantFP::get(out_.getDoubleTy(), value.flonum())};
    if (value.kind == cps::Value::Kind::Slot) return {statics.placeOf(value)};
    if (llvm::isa_and_present<NumberSyntax>(value.datum))
      return {out_.load(statics.placeOf(value), Region::Slot)};
    return {statics.wordOf(value)};
  }

  Value* wordOf(const cps::Value& value) { return toWord(out_, heldOf(value)); }

  llvm::SmallVector<Value*> wordsOf(llvm::ArrayRef<cps::Value*> values) {
    return llvm::map_to_vector<6>(values, [&](const cps::Value* value) { return wordOf(*value); });
  }

  // Terms.

  void write(const Term* term) {
    while (out_.isReachable()) {
      switch (term->kind) {
      case Term::Kind::Let:
        writeLet(*cast<cps::Let>(term));
        term = cast<cps::Let>(term)->next;
        break;
      case Term::Kind::Procedures:
        makeClosures(cps::membersFrom(cast<cps::Procedures>(term)->first));
        term = cast<cps::Procedures>(term)->next;
        break;
      case Term::Kind::Continuations: return writeGroup(*cast<cps::Continuations>(term));
      case Term::Kind::Call: return writeCall(*cast<cps::Call>(term));
      case Term::Kind::Jump: {
        const auto& jump = *cast<cps::Jump>(term);
        return pass(*jump.target, llvm::map_to_vector<4>(
                                      jump.arguments, [&](const cps::Value* each) { return heldOf(*each); }));
      }
      case Term::Kind::If: {
        const auto& choice = *cast<cps::If>(term);
        llvm::BasicBlock* otherwise = out_.newBlock("else");
        out_.splitOn(toTruth(out_, heldOf(*choice.test)), otherwise);
        write(choice.consequent);
        out_.SetInsertPoint(otherwise);
        term = choice.alternative;
        break;
      }
      case Term::Kind::Stop: llvm_unreachable("what comes before has ended the block");
      }
    }
  }

  void writeLet(const cps::Let& let) {
    site_ = let.site;
    if (writeForPrivateCell(let)) return;
    const auto inputs = llvm::map_to_vector<4>(let.operands, [&](const cps::Operand& operand) {
      return Input{heldOf(*operand.value), operand.type, operand.value};
    });
    bind(*let.result, lowerPrimitive(out_, let, inputs));
  }

  bool writeForPrivateCell(const cps::Let& let) {
    const bool isNew = let.primitive == Primitive::MakeBox && let.isProved;
    if (isNew) cells_.try_emplace(let.result, out_, let.result->name, cps::type::Any, let.result->guess);
    if (!isNew && let.primitive != Primitive::BoxRef && let.primitive != Primitive::BoxSet) return false;
    const auto cell = cells_.find(isNew ? let.result : let.operands.front().value);
    if (cell == cells_.end()) return false;
    moveTo(let.site);
    if (let.primitive != Primitive::BoxRef) cell->second.write(heldOf(*let.operands.back().value));
    held_[let.result] =
        let.primitive == Primitive::BoxRef ? cell->second.read() : Held{out_.word(datum::Unspecified)};
    return true;
  }

  /// A closure that captures a later one is completed afterwards.
  void makeClosures(llvm::ArrayRef<cps::Procedure*> procedures) {
    llvm::SmallVector<std::pair<const cps::Procedure*, size_t>> gaps;
    for (const cps::Procedure* procedure : procedures) {
      // The heap may run out here, and that message needs a place.
      if (!cps::siteInUserCode(site_) && cps::siteInUserCode(procedure->site)) moveTo(procedure->site);
      llvm::SmallVector<Value*> fields{
          procedure->escapes ? static_cast<Value*>(convention_.entryOf(*procedure)) : out_.getInt64(0)};
      for (const auto [index, value] : llvm::enumerate(procedure->captured)) {
        const bool isMade = held_.contains(value);
        if (!isMade) gaps.emplace_back(procedure, index);
        fields.push_back(isMade ? wordOf(*value) : out_.getInt64(0));
      }
      bind(*procedure->self, {out_.makeObject(datum::Kind::Procedure, Tag::Procedure, fields)});
    }
    for (const auto& [procedure, index] : gaps) {
      Value* value = wordOf(*procedure->captured[index]);
      Value* address = out_.addressOf(wordOf(*procedure->self), Tag::Procedure, 2 + index);
      out_.store(value, address, Region::Captured);
      out_.writeBarrier(value, address);
    }
  }

  // Continuations.

  void writeGroup(const cps::Continuations& group) {
    write(group.next);
    // The members that others jump to may come in any order.
    const auto writeIfReached = [&](const cps::Continuation* member) {
      const Label* label = labels_.lookup(member);
      if (label) writeContinuation(*member, *label, group.isLoop);
      return label != nullptr;
    };
    auto waiting = cps::membersFrom(group.first);
    for (size_t before = 0; before != waiting.size();) {
      before = waiting.size();
      llvm::erase_if(waiting, writeIfReached);
    }
  }

  void writeContinuation(const cps::Continuation& continuation, const Label& label, bool isLoop) {
    label.block->insertInto(&out_.function());
    out_.SetInsertPoint(label.block);
    moveTo(label.site);
    for (const auto [value, parameter] : llvm::zip(continuation.parameters, label.parameters))
      bind(*value, parameter.read());
    if (isLoop) out_.poll();
    write(continuation.body);
  }

  const Label& labelOf(const cps::Continuation& continuation, bool isAfterCall) {
    Label*& label = labels_[&continuation];
    if (label) return *label;
    label = &labelStore_.emplace_back(Label{llvm::BasicBlock::Create(out_.getContext(), "k"), {}, site_});
    for (const cps::Value* value : continuation.parameters)
      label->parameters.emplace_back(out_, value->name, value->type,
                                     isAfterCall ? cps::Guess::None : value->guess);
    return *label;
  }

  void pass(const cps::Continuation& target, llvm::ArrayRef<Held> arguments, bool isAfterCall = false) {
    if (target.isReturn()) return Convention::returnValue(out_, toWord(out_, arguments.front()));
    const Label& label = labelOf(target, isAfterCall);
    for (const auto [argument, parameter, value] :
         llvm::zip(arguments, label.parameters, target.parameters)) {
      if (value->uses == 0)
        parameter.forget();
      else
        parameter.write(argument);
    }
    out_.CreateBr(label.block);
    out_.endBlock();
  }

  // Calls.

  /// A user's tail call of a library procedure keeps its frame if it can, so that an error there has a line.
  static bool keepsFrame(const cps::Call& call) {
    const Export* exported = call.callee.value->exported();
    return cps::siteInUserCode(call.site) && exported && exported->isTailBounded;
  }

  void writeCall(const cps::Call& call) {
    moveTo(call.site);
    const llvm::SmallVector<Value*> arguments = wordsOf(call.arguments);
    Convention::Call made{.arguments = arguments, .passesCount = call.style != Style::Known};
    const cps::Function* function = call.function();
    if (call.style != Style::Known || (function && function->owner->hasClosure))
      made.closure = wordOf(*call.callee.value);
    switch (call.style) {
    case Style::Known:
      made.code = function ? convention_.clauseOf(*function)
                           : convention_.clauseOf(*call.callee.value->exported(), call.clause);
      break;
    case Style::Apply: made.code = convention_.declare("trefoilApply"); break;
    case Style::Spread: made.code = convention_.declare("trefoilSpread"); break;
    case Style::Plain:
      if (!call.callee.type.is(cps::type::Procedure)) {
        Value* isProcedure = out_.hasTag(made.closure, Tag::Procedure);
        out_.leaveUnless(isProcedure, out_.faultBlock(datum::Fault::NotProcedure, made.closure));
      }
      made.code =
          out_.load(out_.addressOf(made.closure, Tag::Procedure, 1), Region::Captured, out_.getPtrTy());
      break;
    }
    if (call.target->isReturn() && !keepsFrame(call)) return convention_.tailCall(out_, made);
    pass(*call.target, {Held{convention_.call(out_, made)}}, true);
  }

  Emitter out_;
  Convention& convention_;
  const cps::Procedure& procedure_;
  const cps::Site* site_ = nullptr;
  llvm::DenseMap<const cps::Value*, Held> held_;
  llvm::DenseMap<const cps::Value*, HeldVariable> cells_;
  llvm::DenseMap<const cps::Continuation*, Label*> labels_;
  std::deque<Label> labelStore_;
};

} // namespace

void lowerProcedure(const cps::Procedure& procedure, ModuleParts& parts, Convention& convention) {
  if (procedure.escapes)
    FunctionLowering(*convention.entryOf(procedure), procedure, parts, convention).writeEntry();
  for (const cps::Function& clause : procedure.clauses)
    if (Convention::isCalledDirectly(clause))
      FunctionLowering(*convention.clauseOf(clause), procedure, parts, convention).writeClause(clause);
}

} // namespace trefoil::scheme
