#include "kaleidoscope/tree/printer.h"

#include "support/observer.h"

#include <llvm/Support/raw_ostream.h>

#include <charconv>

namespace trefoil::kaleidoscope {
namespace {

/// Without a limit, the text of a deep tree would grow with the square of its depth.
constexpr unsigned MaxIndentation = 200;

/// The fewest digits that read back as the same value.
std::string shortest(double value) {
  char digits[32];
  return {digits, std::to_chars(digits, std::end(digits), value).ptr};
}

std::string headingOf(const Prototype& prototype) {
  std::string text = prototype.name;
  if (prototype.precedence) text += " " + std::to_string(prototype.precedence) + " ";
  return text + "(" + llvm::join(llvm::map_range(prototype.parameters, std::mem_fn(&Variable::name)), " ") +
         ")";
}

class Printer {
public:
  Printer(llvm::raw_ostream& out, Observer* observer) : out_(out), observer_(observer) {}

  void print(const Item& item) {
    const OriginScope origin(observer_, out_, item.extent);
    if (!item.prototype) return node("top level", item.body);
    node((item.body ? "def " : "extern ") + headingOf(*item.prototype), item.body);
  }

private:
  template <typename... Children> void node(const llvm::Twine& label, const Children&... children) {
    out_.indent(std::min(2 * depth_, MaxIndentation)) << label << '\n';
    ++depth_;
    (print(children), ...);
    --depth_;
  }

  void print(const Expr* expr) {
    if (!expr) return;
    const OriginScope origin(observer_, out_, {expr->range.begin, expr->extent});
    std::visit([this](const auto& form) { print(form); }, expr->form);
  }
  template <typename Child> void print(llvm::ArrayRef<Child> children) {
    for (const Child& child : children) print(child);
  }

  void print(const Variable& variable) {
    const OriginScope origin(observer_, out_, variable.range);
    node("bind " + variable.name, variable.initial);
  }
  void print(const Number& number) { node("number " + shortest(number.value)); }
  void print(const Use& use) { node("variable " + use.name); }
  void print(const Assign& assign) { node("assign", assign.target, assign.value); }
  void print(const Negate& negate) { node("negate", negate.operand); }
  void print(const Arithmetic& both) { node(llvm::Twine(both.symbol), both.left, both.right); }
  void print(const Call& call) { node("call " + call.callee, call.arguments); }
  void print(const If& choice) { node("if", choice.condition, choice.whenTrue, choice.whenFalse); }
  void print(const For& loop) { node("for", loop.variable, loop.condition, loop.step, loop.body); }
  void print(const Var& var) { node("var", var.variables, var.body); }

  llvm::raw_ostream& out_;
  Observer* observer_;
  unsigned depth_ = 0;
};

} // namespace

void printItem(const Item& item, llvm::raw_ostream& out, Observer* observer) {
  Printer(out, observer).print(item);
}

} // namespace trefoil::kaleidoscope
