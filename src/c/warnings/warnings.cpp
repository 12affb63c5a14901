#include "c/warnings/warnings.h"

#include "c/tree/assembly.h"
#include "c/warnings/checks.h"
#include "c/warnings/shadowing.h"
#include "c/warnings/unused_names.h"

namespace trefoil::c {
namespace {

/// Hands each node to the checks for its kind. This runs on all code by default, so the tests that most
/// nodes fail are made here, without a call.
class Walk {
public:
  explicit Walk(WarningContext& context) : context_(context), unused_(context), shadowing_(context) {}

  void visit(const Function& function) {
    for (const Variable* parameter : function.parameters) shadowing_.declare(*parameter);
    visit(function.body);
    if (!isPromptAction(function)) unused_.finish(function);
    inspectControlFlow(context_, function, traits_);
  }
  void visit(const Stmt* statement);
  void visit(const Expr& expr) {
    if (expr.kind > ExprKind::Reference) visitCompound(expr);
  }

private:
  void visitCompound(const Expr& expr);
  void inspect(const Expr& expr);
  void visitDiscarded(const Expr* expr);
  void visitCondition(const Expr* condition);
  void noteDiscarded(const Expr& expr) {
    if (expr.kind == ExprKind::Assign || expr.kind == ExprKind::Update)
      unused_.noteStore(expr);
    else
      inspectDiscarded(context_, expr);
  }
  void noteTested(const Expr& expr) {
    if (expr.kind == ExprKind::Cast || expr.kind == ExprKind::AddressOf) inspectTestedPointer(context_, expr);
  }

  WarningContext& context_;
  const Expr* addressed_ = nullptr;   ///< The operand of the latest `&`.
  const Expr* subscripted_ = nullptr; ///< That of the latest `*`, which `[]` is made of too.
  UnusedLocals unused_;
  Shadowing shadowing_;
  FunctionTraits traits_;
};

LLVM_ATTRIBUTE_ALWAYS_INLINE void Walk::inspect(const Expr& expr) {
  switch (expr.kind) {
  case ExprKind::Cast: {
    const QualType from = operandOf(expr)->type;
    if (from->isScalar() &&
        (expr.type->ownSize < from->ownSize || expr.type->isInteger() != from->isInteger()))
      inspectCast(context_, expr);
    return;
  }
  case ExprKind::Unary:
    if (expr.op == TokenKind::Exclaim) noteTested(*operandOf(expr));
    return;
  case ExprKind::AddressOf: addressed_ = operandOf(expr); return;
  case ExprKind::Dereference:
    subscripted_ = operandOf(expr);
    if (operandOf(expr)->kind == ExprKind::PointerOffset)
      inspectSubscript(context_, expr, &expr == addressed_);
    return;
  case ExprKind::Binary:
    if (isComparison(expr.op)) return inspectComparison(context_, expr);
    [[fallthrough]];
  case ExprKind::Update:
    if (expr.op != TokenKind::Plus && expr.op != TokenKind::Minus && expr.op != TokenKind::Star)
      inspectArithmetic(context_, expr);
    return;
  case ExprKind::Logical:
    noteTested(*leftOf(expr));
    noteTested(*rightOf(expr));
    if (expr.op == TokenKind::PipePipe) inspectLogical(context_, expr);
    return;
  case ExprKind::Comma:
    if (expr.op == TokenKind::Comma) noteDiscarded(*leftOf(expr));
    return;
  case ExprKind::PointerOffset:
    if (decayedString(*leftOf(expr)) && &expr != subscripted_) inspectStringOffset(context_, expr);
    return;
  case ExprKind::Assign:
    if (const auto* member = as<MemberExpr>(leftOf(expr)); member && member->field->isBitField)
      inspectBitFieldValue(context_, *member->field, *rightOf(expr));
    if (rightOf(expr)->kind == ExprKind::Reference) inspectAssignment(context_, expr);
    return;
  case ExprKind::Conditional:
    if (as<ConditionalExpr>(&expr)->whenTrue) noteTested(*as<ConditionalExpr>(&expr)->condition);
    return;
  case ExprKind::Call:
    if (const Function* callee = as<CallExpr>(&expr)->directCallee()) {
      traits_.callsItself |= callee == context_.function;
      inspectCall(context_, *as<CallExpr>(&expr), *callee);
    }
    return;
  case ExprKind::Statements:
    visit(as<StatementsExpr>(&expr)->block);
    if (const Expr* result = as<StatementsExpr>(&expr)->result) visit(*result);
    return;
  case ExprKind::InitializerList: return inspectList(context_, *as<InitializerList>(&expr));
  default: return;
  }
}

void Walk::visitCompound(const Expr& expr) {
  inspect(expr);
  forEachOperand(expr, [this](const Expr& operand) { visit(operand); });
}

void Walk::visitDiscarded(const Expr* expr) {
  if (!expr) return;
  noteDiscarded(*expr);
  visit(*expr);
}

void Walk::visitCondition(const Expr* condition) {
  if (!condition) return;
  if (condition->kind == ExprKind::Assign || condition->kind == ExprKind::Update)
    inspectCondition(context_, *condition);
  noteTested(*condition);
  visit(*condition);
}

void Walk::visit(const Stmt* statement) {
  if (!statement) return;
  const auto value = [&] { return static_cast<const ValueStmt*>(statement)->value; };
  switch (statement->kind) {
  case StmtKind::Block: {
    inspectLayout(context_, *statement);
    const size_t outer = shadowing_.enterBlock();
    for (const Stmt* inner = as<Block>(statement)->first; inner; inner = inner->next) visit(inner);
    return shadowing_.leaveBlock(outer);
  }
  case StmtKind::Expression: return visitDiscarded(value());
  case StmtKind::Declaration: {
    const Variable& variable = *as<DeclarationStmt>(statement)->variable;
    unused_.noteVariable(variable);
    shadowing_.declare(variable);
    traits_.hasUnsetVariable |= !variable.initializer && !variable.type->isArray();
    if (variable.type->hasVariableSize)
      context_.report(variable.nameRange(), msg::VariableLength, variable.name);
    if (variable.initializer) visit(*variable.initializer);
    return;
  }
  case StmtKind::If:
    visitCondition(as<IfStmt>(statement)->condition);
    inspectLayout(context_, *statement);
    visit(as<IfStmt>(statement)->then);
    return visit(as<IfStmt>(statement)->otherwise);
  case StmtKind::While: inspectLayout(context_, *statement); [[fallthrough]];
  case StmtKind::DoWhile:
    visitCondition(static_cast<const LoopStmt*>(statement)->condition);
    visitDiscarded(static_cast<const LoopStmt*>(statement)->step);
    return visit(static_cast<const LoopStmt*>(statement)->body);
  case StmtKind::Switch:
    traits_.hasSwitch = true;
    inspectSwitch(context_, *as<SwitchStmt>(statement));
    visit(*as<SwitchStmt>(statement)->value);
    return visit(as<SwitchStmt>(statement)->body);
  case StmtKind::Label: return unused_.noteLabel(*static_cast<const LabelStmt*>(statement));
  case StmtKind::Goto: return unused_.noteJump(*static_cast<const LabelStmt*>(statement)->label);
  case StmtKind::Return: inspectReturn(context_, *static_cast<const ValueStmt*>(statement)); [[fallthrough]];
  case StmtKind::ComputedGoto:
    if (value()) visit(*value());
    return;
  case StmtKind::Assembly:
    for (const AssemblyOperand& input : as<AssemblyStmt>(statement)->inputs) visit(*input.value);
    for (const Label* label : as<AssemblyStmt>(statement)->labels) unused_.noteJump(*label);
    return;
  default: return;
  }
}

/// After an error the tree may lack what the user wrote, so warnings would be guesses.
bool isWorthInspecting(const WarningContext& context, Location location) {
  const Environment& env = context.env;
  return !env.diagnostics.hasOwnErrors() && !env.sources.isInSystemHeader(location);
}

} // namespace

Warnings::Warnings(Preprocessor& preprocessor) : context_(std::make_unique<WarningContext>(preprocessor)) {}

Warnings::~Warnings() = default;

void Warnings::noteLackOfPrototype(const Function& function) {
  if (function.linkage == Linkage::External && !function.isInline && context_->wants(msg::MissingPrototype) &&
      function.name->text() != "main" && !context_->env.isInteractive)
    context_->report(function.nameRange(), msg::MissingPrototype, function.name);
}

void Warnings::inspect(const Function& function) {
  if (!isWorthInspecting(*context_, function.location)) return;
  context_->function = &function;
  if (!function.type->hasPrototype && !function.parameters.empty())
    context_->report(function.nameRange(), msg::OldStyleDefinition, function.name);
  Walk(*context_).visit(function);
  context_->function = nullptr;
}

void Warnings::inspect(const Variable& variable) {
  if (!variable.initializer || !isWorthInspecting(*context_, variable.location)) return;
  Walk(*context_).visit(*variable.initializer);
  // With no flow graph to tell which arm of a `?:` counts, only a constant's conversion can be judged.
  for (const auto& [expr, report] : std::exchange(context_->postponed, {}))
    if (expr->kind == ExprKind::Cast && expr->range.begin == variable.initializer->range.begin) report();
}

void Warnings::inspect(const TranslationUnit& unit) {
  if (isWorthInspecting(*context_, {}) && !context_->env.isInteractive) reportUnusedSymbols(*context_, unit);
}

} // namespace trefoil::c
