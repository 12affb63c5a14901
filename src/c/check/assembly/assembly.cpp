#include "c/check/assembly/assembly.h"

#include "c/check/assembly/constraints.h"
#include "c/check/assembly/messages.h"
#include "c/check/assembly/registers.h"
#include "c/check/assembly/template.h"
#include "c/check/conversions.h"

namespace trefoil::c {
namespace {

class AssemblyChecker {
public:
  AssemblyChecker(Checker& checker, const WrittenAssembly& written, const Template& text)
      : checker_(checker), triple_(checker.env.target.triple), written_(written), template_(text) {}

  Stmt* check() {
    if (!llvm::all_of(written_.outputs, [&](const WrittenOperand& output) { return addOutput(output); }) ||
        !llvm::all_of(written_.inputs, [&](const WrittenOperand& input) { return addInput(input); }) ||
        !llvm::all_of(written_.clobbers, [&](const WrittenText& clobber) { return addClobber(clobber); }))
      return nullptr;
    Arena& arena = checker_.arena;
    return arena.make<AssemblyStmt>(Stmt{StmtKind::Assembly, false, written_.location},
                                    AssemblyText{arena.copyText(template_.text), written_.text.lines},
                                    arena.copy(outputs_), arena.copy(inputs_), arena.copy(clobbers_),
                                    arena.copy(written_.labels), written_.isVolatile || outputs_.empty());
  }

private:
  template <typename... Args> bool fail(Mark mark, const auto& form, const Args&... args) {
    checker_.report(mark, form, args...);
    return false;
  }
  bool needs(const WrittenOperand& operand, llvm::StringRef what) {
    return fail(operand.value->mark(), msg::UnmetConstraint, operand.constraint.text, what);
  }

  bool isUsable(const WrittenOperand& operand, const std::optional<Constraint>& constraint,
                llvm::StringRef role) {
    if (!constraint)
      return fail(operand.constraint.mark, msg::InvalidConstraint, operand.constraint.text, role);
    if (alternatives_.value_or(constraint->alternatives) != constraint->alternatives)
      return fail(operand.constraint.mark, msg::UnequalAlternatives);
    alternatives_ = constraint->alternatives;
    return !operand.value->isError();
  }

  /// A variable that was declared with a register gets that one, whichever its constraint allows.
  void pinToRegister(const Expr& value, Constraint& constraint) {
    const llvm::StringRef name = value.kind == ExprKind::Reference ? registerOf(*symbolOf(value)) : "";
    const std::optional<Register> pinned = name.empty() ? std::nullopt : findRegister(triple_, name);
    if (pinned && constraint.allowsRegister && !constraint.tiedTo) {
      constraint.text = "{" + pinned->name + "}";
      constraint.allowsMemory = false;
      constraint.allowsVectorRegister = true;
    }
    if (llvm::StringRef only = constraint.text; only.consume_front("{") && only.consume_back("}"))
      if (const std::optional<Register> needed = findRegister(triple_, only))
        neededRegisters_.push_back(needed->whole);
  }

  bool placeInMemory(const WrittenOperand& written, AssemblyOperand& operand) {
    if (!operand.value->isLvalue || bitFieldOf(*operand.value))
      return needs(written, "an object that has an address");
    if (Variable* variable = variableHolding(*operand.value)) variable->isAddressTaken = true;
    operand.isInMemory = true;
    return true;
  }

  /// A struct or an array travels as an integer of its size.
  bool placeInRegister(const WrittenOperand& written, const Constraint& constraint,
                       AssemblyOperand& operand) {
    const QualType type = withoutAtomic(operand.value->type).unqualified();
    if (!checkComplete(checker_, type, operand.value->mark(), "this operand")) return false;
    const bool asInteger = type->isAggregate() || type->isBool();
    const uint64_t size = type->size();
    if (asInteger ? !llvm::isPowerOf2_64(size) || size > 16 : size > 16 && !constraint.allowsVectorRegister)
      return needs(written, "a value that fits a register");
    operand.registerType = asInteger ? checker_.types.integer(size, /*isSigned=*/false) : type;
    return true;
  }

  bool addOutput(const WrittenOperand& written) {
    std::optional<Constraint> constraint = parseOutputConstraint(triple_, written.constraint.text);
    if (!isUsable(written, constraint, "an output")) return false;
    const Expr& value = *written.value;
    if (!value.isLvalue || value.type.isConst() || value.type->isFunction())
      return needs(written, "an object that can be modified");
    if (constraint->isFlag && !value.type->isInteger()) return needs(written, "an integer");
    if (bitFieldOf(value) && constraint->allowsRegister && std::exchange(constraint->allowsMemory, false))
      constraint->text = "r";
    pinToRegister(value, *constraint);

    AssemblyOperand& output = outputs_.emplace_back(AssemblyOperand{.value = written.value});
    output.constraint = checker_.arena.copyText((constraint->isEarlyClobber ? "&" : "") + constraint->text);
    output.isReadWrite = constraint->isReadWrite;
    if (output.isReadWrite)
      output.inputConstraint = checker_.arena.copyText(
          constraint->allowsRegister ? tieTo(outputs_.size() - 1, *constraint) : constraint->text);
    outputConstraints_.push_back(*constraint);
    if (constraint->allowsMemory && !placeInMemory(written, output)) return false;
    const bool isOnlyInMemory =
        constraint->allowsMemory && !(constraint->allowsRegister && output.isReadWrite);
    return isOnlyInMemory || placeInRegister(written, *constraint, output);
  }

  /// LLVM ties an input only in the alternatives that say so.
  static std::string tieTo(size_t output, const Constraint& constraint) {
    std::string text = std::to_string(output);
    for (size_t bars = llvm::count(constraint.text, '|'); bars > 0; --bars)
      text += "|" + std::to_string(output);
    return text;
  }

  /// An output that could be in memory too shares a register with its input, as in GCC.
  bool preferRegister(unsigned outputNumber) {
    AssemblyOperand& output = outputs_[outputNumber];
    if (!output.isInMemory || !output.value->type->isScalar() || output.constraint.contains('|')) return true;
    output.isInMemory = false;
    return placeInRegister(written_.outputs[outputNumber], outputConstraints_[outputNumber], output);
  }

  bool addInput(const WrittenOperand& written) {
    std::optional<Constraint> constraint =
        parseInputConstraint(triple_, written.constraint.text, written_.outputs);
    if (!isUsable(written, constraint, "an input")) return false;
    if (constraint->tiedTo) {
      const Constraint& shared = outputConstraints_[*constraint->tiedTo];
      if (shared.isReadWrite || shared.isFlag || llvm::is_contained(tiedOutputs_, *constraint->tiedTo))
        return fail(written.constraint.mark, msg::InvalidTie,
                    shared.isFlag ? "that is a flag" : "that has an input already");
      tiedOutputs_.push_back(*constraint->tiedTo);
      if (!shared.allowsRegister)
        constraint = shared;
      else if (!preferRegister(*constraint->tiedTo))
        return false;
      constraint->allowsRegister |= shared.allowsRegister;
      constraint->allowsVectorRegister |= shared.allowsVectorRegister;
    }
    pinToRegister(*written.value, *constraint);

    AssemblyOperand& input = inputs_.emplace_back(AssemblyOperand{.value = written.value});
    input.constraint = checker_.arena.copyText(constraint->text);
    const QualType type = input.value->type;
    const bool isOddRecord = type->isRecord() && (type->size() > 8 || !llvm::isPowerOf2_64(type->size()));
    if (constraint->allowsMemory && (!constraint->allowsRegister || isOddRecord))
      return placeInMemory(written, input);
    input.value = toValue(checker_, input.value);
    if (input.value->isError() || !placeInRegister(written, *constraint, input)) return false;
    input.isConstant = !constraint->allowsRegister;
    return !constraint->tiedTo || matchTypes(*constraint->tiedTo, input);
  }

  /// Both get the wider type, unless the text would then name the narrower one by the wrong size.
  bool matchTypes(unsigned outputNumber, AssemblyOperand& input) {
    AssemblyOperand& output = outputs_[outputNumber];
    const QualType first = output.registerType ? output.registerType : output.value->type;
    const QualType second = input.registerType;
    if (first->size() == second->size() && first->isFloating() == second->isFloating()) return true;
    const bool areAlike = (first->isIntegerOrPointer() && second->isIntegerOrPointer()) ||
                          (first->isFloating() && second->isFloating());
    if (areAlike && first->size() > second->size() &&
        !template_.mentioned[outputs_.size() + inputs_.size() - 1]) {
      input.registerType = first->isPointer() ? checker_.types.sizeType() : first.unqualified();
    } else if (areAlike && first->size() < second->size() && !output.isInMemory &&
               !template_.mentioned[outputNumber]) {
      output.registerType = second->isPointer() ? checker_.types.sizeType() : second;
    } else if (areAlike && as<IntegerExpr>(input.value)) {
      input.registerType = first.unqualified();
    } else {
      return fail(input.value->mark(), msg::InvalidTie,
                  "it is " + diagnosticText(input.value->type) + ", and that is " + diagnosticText(first));
    }
    return true;
  }

  bool addClobber(const WrittenText& clobber) {
    if (clobber.text == "memory" || clobber.text == "cc") {
      clobbers_.push_back(clobber.text);
      return true;
    }
    const std::optional<Register> found = findRegister(triple_, clobber.text);
    if (!found) return fail(clobber.mark, msg::UnknownRegister, clobber.text);
    // An x87 instruction that pops its input says so by clobbering it.
    if (llvm::is_contained(neededRegisters_, found->whole) && !found->whole.starts_with("st"))
      return fail(clobber.mark, msg::ClobberedOperand, clobber.text);
    clobbers_.push_back(checker_.arena.copyText(found->name));
    return true;
  }

  Checker& checker_;
  const llvm::Triple& triple_;
  const WrittenAssembly& written_;
  const Template& template_;
  std::optional<unsigned> alternatives_;
  llvm::SmallVector<Constraint, 4> outputConstraints_;
  llvm::SmallVector<unsigned, 4> tiedOutputs_;
  llvm::SmallVector<std::string, 4> neededRegisters_;
  llvm::SmallVector<AssemblyOperand, 4> outputs_;
  llvm::SmallVector<AssemblyOperand, 4> inputs_;
  llvm::SmallVector<llvm::StringRef, 4> clobbers_;
};

} // namespace

Stmt* checkAssembly(Checker& checker, const WrittenAssembly& written) {
  const std::optional<Template> text = translateTemplate(checker, written);
  return text ? AssemblyChecker(checker, written, *text).check() : nullptr;
}

void checkRegisterVariable(Checker& checker, const Declaration& declaration) {
  const llvm::StringRef name = declaration.attributes.operands().symbolName;
  const std::optional<Register> found = findRegister(checker.env.target.triple, name);
  if (!found) {
    checker.report(declaration.nameRange(), msg::UnknownRegister, name);
  } else if (checker.scopes.isAtFileScope() &&
             (found->whole != "sp" || !declaration.type->isIntegerOrPointer() ||
              declaration.type->size() != 8)) {
    checker.report(declaration.nameRange(), msg::NotAllowedHere,
                   "a register other than the whole stack pointer", "at file scope");
  }
}

} // namespace trefoil::c
