#include "kaleidoscope/parse/parser.h"

#include "kaleidoscope/messages.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

#include <cmath>

namespace trefoil::kaleidoscope {
namespace {

constexpr unsigned DefaultPrecedence = 30;
constexpr unsigned MaxPrecedence = 100;

/// 0 for a symbol that is not a built-in binary operator.
unsigned builtInPrecedence(llvm::StringRef symbol) {
  return llvm::StringSwitch<unsigned>(symbol)
      .Case("=", 2)
      .Cases({"<", ">"}, 10)
      .Cases({"+", "-"}, 20)
      .Cases({"*", "/"}, 40)
      .Default(0);
}

} // namespace

// item = "def" prototype expression | "extern" prototype | expression | ";"
std::optional<Item> Parser::next() {
  while (at(";")) advance();
  if (at(TokenKind::End) || diagnostics_.hasGivenUp()) return std::nullopt;
  const Location begin = token_.location;
  const bool isExtern = accept("extern");
  if (isExtern || accept("def")) prototype();
  if (!isExtern) item_.body = expression();
  if (failed_) giveUpItem();
  item_.extent = {begin, previousEnd_};
  return std::exchange(item_, {});
}

// prototype = NAME parameters | operatorName parameters
void Parser::prototype() {
  Prototype prototype;
  size_t operands = 0;
  if (at("unary") || at("binary")) {
    operands = at("unary") ? 1 : 2;
    operatorName(prototype);
  } else {
    const Token name = expect(TokenKind::Name, "the name of a function");
    prototype = {name.text.str(), name.range()};
  }
  if (prototype.name.empty()) return;
  parameters(prototype);
  if (operands != 0 && operands != prototype.parameters.size())
    fail(prototype.range, msg::OperandCount, prototype.name,
         operands == 1 ? "one parameter" : "two parameters");
  prototype.isWhole = !failed_;
  item_.prototype = std::move(prototype);
}

// operatorName = "unary" OPERATOR | "binary" OPERATOR [NUMBER]
void Parser::operatorName(Prototype& prototype) {
  const Token fixity = advance();
  const Token symbol = expect(TokenKind::Operator, "the symbol of an operator");
  if (fixity.text == "binary" && llvm::is_contained({"+", "-", "*", "<"}, symbol.text))
    fail(symbol.range(), msg::FixedOperator, symbol.text);
  if (failed_) return;
  prototype = {(fixity.text + symbol.text).str(), {fixity.location, symbol.range().end}};
  if (fixity.text == "unary") return;

  prototype.precedence = DefaultPrecedence;
  if (!at(TokenKind::Number)) return;
  const Token number = advance();
  if (number.value < 1 || number.value > MaxPrecedence || number.value != std::trunc(number.value))
    return fail(number.range(), msg::InvalidPrecedence);
  prototype.precedence = static_cast<unsigned>(number.value);
}

// parameters = "(" {NAME} ")"
void Parser::parameters(Prototype& prototype) {
  expect("(");
  for (; at(TokenKind::Name); advance()) prototype.parameters.push_back({token_.text, token_.range()});
  if (at(",")) fail(token_.range(), msg::CommaInParameters);
  expect(")");
}

// expression = unary {OPERATOR unary}
//
// This is precedence climbing: the right operand takes only the operators that bind more tightly.
Expr* Parser::expression(unsigned minPrecedence) {
  const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  const Location begin = token_.location;
  Expr* left = unary();
  for (unsigned precedence = precedenceAhead(); precedence >= minPrecedence; precedence = precedenceAhead()) {
    const Token symbol = advance();
    const bool groupsToTheRight = symbol.text == "=" && !userOperator("binary", symbol);
    left = binary(symbol, left, expression(groupsToTheRight ? precedence : precedence + 1));
    left->extent.begin = begin;
  }
  return left;
}

// unary = primary | OPERATOR unary
Expr* Parser::unary() {
  if (depth_ > MaxDepth) fail(token_.range(), msg::TooDeep, MaxDepth);
  if (!at(TokenKind::Operator)) return primary();
  const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
  const Token symbol = advance();
  Expr* operand = unary();
  if (symbol.text == "-" && !userOperator("unary", symbol)) return make(symbol, Negate{operand});
  return callOperator("unary", symbol, operand);
}

// primary = NUMBER | nameOrCall | "(" expression ")" | ifExpression | forExpression | varExpression
Expr* Parser::primary() {
  if (at(TokenKind::Name)) return nameOrCall();
  if (at("if")) return ifExpression();
  if (at("for")) return forExpression();
  if (at("var")) return varExpression();
  if (accept("(")) {
    Expr* inner = expression();
    expect(")");
    return inner;
  }
  const Token number = expect(TokenKind::Number, "an expression");
  return make(number, Number{number.value});
}

// nameOrCall = NAME | NAME "(" [expression {"," expression}] ")"
Expr* Parser::nameOrCall() {
  const Token name = advance();
  if (!accept("(")) return make(name, Use{name.text});
  llvm::SmallVector<Expr*, 4> arguments;
  if (!at(")")) arguments.push_back(expression());
  while (accept(",")) arguments.push_back(expression());
  expect(")");
  return make(name, Call{name.text, llvm::ArrayRef(arguments).copy(item_.memory)});
}

// ifExpression = "if" expression "then" expression "else" expression
Expr* Parser::ifExpression() {
  const Token keyword = advance();
  Expr* condition = expression();
  expect("then");
  Expr* whenTrue = expression();
  expect("else");
  return make(keyword, If{condition, whenTrue, expression()});
}

// forExpression = "for" NAME "=" expression "," expression ["," expression] "in" expression
Expr* Parser::forExpression() {
  const Token keyword = advance();
  const Token name = expect(TokenKind::Name, "the name of a variable");
  expect("=");
  const Variable variable{name.text, name.range(), expression()};
  expect(",");
  Expr* condition = expression();
  Expr* step = accept(",") ? expression() : nullptr;
  expect("in");
  return make(keyword, For{variable, condition, step, expression()});
}

// varExpression = "var" NAME ["=" expression] {"," NAME ["=" expression]} "in" expression
Expr* Parser::varExpression() {
  const Token keyword = advance();
  llvm::SmallVector<Variable, 4> variables;
  do {
    const Token name = expect(TokenKind::Name, "the name of a variable");
    variables.push_back({name.text, name.range(), accept("=") ? expression() : nullptr});
  } while (accept(","));
  expect("in");
  return make(keyword, Var{llvm::ArrayRef(variables).copy(item_.memory), expression()});
}

std::optional<Function> Parser::userOperator(llvm::StringRef fixity, const Token& symbol) const {
  return functions_.find((fixity + symbol.text).str(), item_);
}

/// 0 if the expression ends here.
unsigned Parser::precedenceAhead() const {
  if (!at(TokenKind::Operator)) return 0;
  if (const std::optional<Function> defined = userOperator("binary", token_)) return defined->precedence;
  if (const unsigned precedence = builtInPrecedence(token_.text)) return precedence;
  // A unary operator begins the next item. Any other symbol is unknown, which the checker will say.
  return userOperator("unary", token_) ? 0 : DefaultPrecedence;
}

Expr* Parser::binary(const Token& symbol, Expr* left, Expr* right) {
  if (userOperator("binary", symbol) || builtInPrecedence(symbol.text) == 0)
    return callOperator("binary", symbol, {left, right});
  if (symbol.text != "=") return make(symbol, Arithmetic{symbol.text.front(), left, right});
  if (!std::holds_alternative<Use>(left->form)) fail(symbol.range(), msg::NotAssignable);
  return make(symbol, Assign{left, right});
}

Expr* Parser::callOperator(llvm::StringRef fixity, const Token& symbol, llvm::ArrayRef<Expr*> operands) {
  const std::string name = (fixity + symbol.text).str();
  return make(symbol, Call{llvm::StringRef(name).copy(item_.memory), operands.copy(item_.memory)});
}

Expr* Parser::make(const Token& token, const Expr::Form& form) {
  return new (item_.memory) Expr{form, token.range(), {token.location, previousEnd_}};
}

Token Parser::advance() {
  previousEnd_ = token_.range().end;
  return std::exchange(token_, lexer_.next());
}

bool Parser::accept(llvm::StringRef text) {
  if (!at(text)) return false;
  advance();
  return true;
}

void Parser::expect(llvm::StringRef text) {
  if (!accept(text)) unexpected(("'" + text + "'").str(), /*fix=*/text == ")" ? text : "");
}

Token Parser::expect(TokenKind kind, llvm::StringRef description) {
  if (at(kind)) return advance();
  unexpected(description);
  return {};
}

void Parser::unexpected(llvm::StringRef wanted, llvm::StringRef fix) {
  if (std::exchange(failed_, true)) return;
  if (token_.kind == TokenKind::Invalid) return reportInvalid(token_, diagnostics_);
  ranOutOfText_ = token_.kind == TokenKind::End;
  const std::string found = ranOutOfText_ ? "the end of the input" : ("'" + token_.text + "'").str();
  // Where an item stops short, the fault is at its end, and the next token may be many lines away.
  if (atItemBoundary())
    diagnostics_.report(previousEnd_, msg::Expected, wanted, found).fix(fix);
  else
    diagnostics_.report(token_.range(), msg::Expected, wanted, found);
}

bool Parser::atItemBoundary() const {
  return token_.kind == TokenKind::End || llvm::is_contained({";", "def", "extern"}, token_.text);
}

/// The prototype stays, so that later calls bring no more errors.
void Parser::giveUpItem() {
  while (!atItemBoundary()) advance();
  item_.body = nullptr;
  failed_ = false;
}

} // namespace trefoil::kaleidoscope
