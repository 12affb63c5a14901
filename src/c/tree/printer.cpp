#include "c/tree/printer.h"

#include "c/lex/literals.h"
#include "c/tree/assembly.h"
#include "c/tree/constant.h"
#include "c/tree/stmt.h"
#include "support/observer.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace trefoil::c {
namespace {

std::string nameOf(const Symbol& symbol) {
  return symbol.name ? symbol.name->text().str() : "$" + std::to_string(symbol.index);
}

std::string textOf(const llvm::APFloat& value) {
  llvm::SmallString<32> text;
  value.toString(text);
  return text.str().str();
}

/// What the node's own line says, before its type.
std::string headOf(const Expr& expr) {
  const std::string op = spelling(expr.op).str();
  switch (expr.kind) {
  case ExprKind::Integer:
    return "integer " + llvm::toString(integerOfType(expr.type, as<IntegerExpr>(&expr)->value), 10);
  case ExprKind::Floating: return "floating " + textOf(valueOf(*as<FloatingExpr>(&expr)));
  case ExprKind::String: return "string " + quoted(as<StringExpr>(&expr)->bytes);
  case ExprKind::Reference: return "name " + nameOf(*symbolOf(expr));
  case ExprKind::CompoundLiteral: return "compound-literal";
  case ExprKind::LabelAddress:
    return "label-address " + diagnosticText(as<LabelAddressExpr>(&expr)->label->name);
  case ExprKind::Cast:
    if (operandOf(expr)->type->isAtomic()) return "atomic-load";
    return operandOf(expr)->type->isArray() || operandOf(expr)->type->isFunction() ? "decay" : "convert";
  case ExprKind::Unary: return "unary " + op;
  case ExprKind::Dereference: return "dereference";
  case ExprKind::AddressOf: return "address-of";
  case ExprKind::Member: return "member " + diagnosticText(as<MemberExpr>(&expr)->field->name);
  case ExprKind::VaArg: return "va-arg";
  case ExprKind::VariableSize: return "sizeof " + spell(as<VariableSizeExpr>(&expr)->measured);
  case ExprKind::Binary:
  case ExprKind::Logical: return "binary " + op;
  case ExprKind::PointerOffset: return "pointer-offset " + op;
  case ExprKind::PointerDifference: return "pointer-difference";
  case ExprKind::Comma: return "comma";
  case ExprKind::Assign: return "assign";
  case ExprKind::Update:
    return (as<UpdateExpr>(&expr)->givesOldValue ? "update-after " : "update ") + op + "=";
  case ExprKind::Conditional: return "conditional";
  case ExprKind::Call: return "call";
  case ExprKind::Statements: return "statements";
  case ExprKind::InitializerList: return "list";
  case ExprKind::Error: break;
  }
  return "error";
}

/// What the line of a constant says. Empty if the expression is not one, or is an address or an object.
std::string foldedHeadOf(const Expr& expr) {
  const std::optional<Constant> value = expr.isLvalue ? std::nullopt : evaluate(expr);
  if (const auto* integer = value ? std::get_if<llvm::APSInt>(&*value) : nullptr)
    return "integer " + llvm::toString(*integer, 10);
  if (const auto* real = value ? std::get_if<llvm::APFloat>(&*value) : nullptr)
    return "floating " + textOf(*real);
  return "";
}

/// The part that is left of a statement whose condition is constant, which may be none; or else the
/// statement.
const Stmt* livePartOf(const Stmt* statement) {
  while (statement && !statement->containsLabel) {
    if (statement->kind == StmtKind::While) {
      const Expr* condition = static_cast<const LoopStmt*>(statement)->condition;
      return condition && evaluateTruth(*condition) == false ? nullptr : statement;
    }
    const auto* choice = as<IfStmt>(statement);
    const std::optional<bool> truth = choice ? evaluateTruth(*choice->condition) : std::nullopt;
    if (!truth) break;
    statement = *truth ? choice->then : choice->otherwise;
  }
  return statement;
}

/// The same for the operand that a constant condition chooses.
const Expr* livePartOf(const Expr* expr) {
  while (const auto* choice = as<ConditionalExpr>(expr)) {
    const std::optional<bool> truth = choice->whenTrue ? evaluateTruth(*choice->condition) : std::nullopt;
    if (!truth) break;
    expr = *truth ? choice->whenTrue : choice->whenFalse;
  }
  return expr;
}

class TreePrinter {
public:
  explicit TreePrinter(llvm::raw_ostream& out, bool folds = false, Observer* observer = nullptr)
      : out_(out), folds_(folds), observer_(observer) {}

  void print(const Symbol& symbol, unsigned depth);
  void print(const Expr* expr, unsigned depth, llvm::StringRef role = "");
  void print(const Stmt* statement, unsigned depth, llvm::StringRef role = "");

private:
  /// Deeper lines keep this indentation, so that the output stays in proportion to the input.
  static constexpr unsigned MaxIndentedDepth = 100;

  llvm::raw_ostream& line(unsigned depth) { return out_.indent(2 * std::min(depth, MaxIndentedDepth)); }
  void print(const InitializerList& list, unsigned depth);
  void print(const SwitchStmt& statement, unsigned depth);

  llvm::raw_ostream& out_;
  bool folds_;
  Observer* observer_;
  llvm::DenseMap<const Label*, std::string> caseTexts_;
};

void TreePrinter::print(const Symbol& symbol, unsigned depth) {
  const OriginScope origin(observer_, out_, rangeOfName(symbol.name, symbol.location));
  const auto* function = as<Function>(&symbol);
  line(depth) << (function ? "function " : "variable ") << nameOf(symbol) << " : " << spell(symbol.type)
              << '\n';
  if (!function) return print(as<Variable>(&symbol)->initializer, depth + 1);
  for (const Variable* parameter : function->parameters) {
    const OriginScope parameterOrigin(observer_, out_, rangeOfName(parameter->name, parameter->location));
    line(depth + 1) << "parameter " << nameOf(*parameter) << " : " << spell(parameter->type) << '\n';
  }
  print(function->body, depth + 1);
}

void TreePrinter::print(const InitializerList& list, unsigned depth) {
  print(list.base, depth, "over: ");
  for (const auto& [index, value] : list.entries)
    print(value, depth,
          !list.type->isRecord() ? "[" + std::to_string(index) + "] = "
                                 : "." + diagnosticText(list.type->tag->fields[index].name) + " = ");
}

void TreePrinter::print(const Expr* expr, unsigned depth, llvm::StringRef role) {
  if (folds_) expr = livePartOf(expr);
  if (!expr) return;
  const OriginScope origin(observer_, out_, expr->mark());
  const std::string folded = folds_ ? foldedHeadOf(*expr) : "";
  line(depth++) << role << (folded.empty() ? headOf(*expr) : folded) << " : " << spell(expr->type) << '\n';
  if (!folded.empty()) return;
  if (const auto* member = as<MemberExpr>(expr)) return print(member->record, depth);
  if (const auto* list = as<InitializerList>(expr)) return print(*list, depth);
  if (expr->kind == ExprKind::CompoundLiteral)
    return print(as<Variable>(symbolOf(*expr))->initializer, depth);
  if (expr->kind >= ExprKind::Cast && expr->kind <= ExprKind::VaArg) return print(operandOf(*expr), depth);

  if (expr->kind >= ExprKind::Binary && expr->kind <= ExprKind::Update) {
    print(leftOf(*expr), depth);
    print(rightOf(*expr), depth);
  } else if (const auto* conditional = as<ConditionalExpr>(expr)) {
    print(conditional->condition, depth);
    print(conditional->whenTrue, depth, "then: ");
    print(conditional->whenFalse, depth, "else: ");
  } else if (const auto* call = as<CallExpr>(expr)) {
    print(call->callee, depth);
    for (const Expr* argument : call->arguments) print(argument, depth);
  } else if (const auto* statements = as<StatementsExpr>(expr)) {
    print(statements->block, depth);
    print(statements->result, depth, "result: ");
  }
}

void TreePrinter::print(const SwitchStmt& statement, unsigned depth) {
  const auto bound = [&](unsigned __int128 key) {
    return llvm::toString(statement.caseValue(key), 10, statement.value->type->isSigned);
  };
  for (const auto& [low, high, label] : statement.cases)
    caseTexts_[label] = "case " + bound(low) + (low == high ? "" : " ... " + bound(high));
  if (statement.defaultLabel) caseTexts_[statement.defaultLabel] = "default";
  print(statement.value, depth);
  print(statement.body, depth);
}

void TreePrinter::print(const Stmt* statement, unsigned depth, llvm::StringRef role) {
  if (folds_) statement = livePartOf(statement);
  if (!statement) return;
  const OriginScope origin(observer_, out_, statement->location);
  const auto head = [&](const llvm::Twine& text) { line(depth++) << role << text << '\n'; };
  const auto value = [&] { return static_cast<const ValueStmt*>(statement)->value; };
  const auto label = [&] { return static_cast<const LabelStmt*>(statement)->label; };
  switch (statement->kind) {
  case StmtKind::Block:
    head("block");
    for (const Stmt* inner = as<Block>(statement)->first; inner; inner = inner->next) print(inner, depth);
    return;
  case StmtKind::Expression: return print(value(), depth, role);
  case StmtKind::Declaration: return print(*as<DeclarationStmt>(statement)->variable, depth);
  case StmtKind::If:
    head("if");
    print(as<IfStmt>(statement)->condition, depth);
    print(as<IfStmt>(statement)->then, depth, "then: ");
    return print(as<IfStmt>(statement)->otherwise, depth, "else: ");
  case StmtKind::While:
  case StmtKind::DoWhile: {
    const auto& loop = *static_cast<const LoopStmt*>(statement);
    head(loop.kind == StmtKind::While ? "while" : "do-while");
    print(loop.condition, depth);
    print(loop.body, depth, "body: ");
    return print(loop.step, depth, "step: ");
  }
  case StmtKind::Switch: head("switch"); return print(*as<SwitchStmt>(statement), depth);
  case StmtKind::Label:
    return head(label()->name ? "label " + diagnosticText(label()->name) : caseTexts_.lookup(label()));
  case StmtKind::Goto: return head("goto " + label()->name->text());
  case StmtKind::ComputedGoto: head("computed-goto"); return print(value(), depth);
  case StmtKind::Break: return head("break");
  case StmtKind::Continue: return head("continue");
  case StmtKind::Return: head("return"); return print(value(), depth);
  case StmtKind::Fallthrough: return head("fallthrough");
  case StmtKind::Assembly: {
    const auto& assembly = *as<AssemblyStmt>(statement);
    head("asm " + quoted(assembly.text.text));
    for (const AssemblyOperand& output : assembly.outputs) print(output.value, depth, "output: ");
    for (const AssemblyOperand& input : assembly.inputs) print(input.value, depth, "input: ");
    for (const Label* target : assembly.labels) line(depth) << "goto " << target->name->text() << '\n';
  }
  }
}

} // namespace

void printTree(const TranslationUnit& unit, const Environment& env, llvm::raw_ostream& out) {
  TreePrinter printer(out, env.code.isOptimizing() && !env.isInteractive, env.observer);
  for (const Symbol* symbol : unit.definitions)
    if (!env.sources.isInSystemHeader(symbol->location)) printer.print(*symbol, 0);
}

void printTree(const Symbol& symbol, llvm::raw_ostream& out) { TreePrinter(out).print(symbol, 0); }
void printTree(const Stmt& statement, llvm::raw_ostream& out) { TreePrinter(out).print(&statement, 0); }
void printTree(const Expr& expr, llvm::raw_ostream& out) { TreePrinter(out).print(&expr, 0); }

} // namespace trefoil::c
