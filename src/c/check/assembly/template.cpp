#include "c/check/assembly/template.h"

#include "c/check/assembly/messages.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {
namespace {

/// The names of the operands by their numbers: outputs, inputs, the input halves of `+` outputs, labels.
llvm::SmallVector<const Name*> operandNames(const WrittenAssembly& written) {
  llvm::SmallVector<const Name*> names;
  for (const WrittenOperand& output : written.outputs) names.push_back(output.name);
  for (const WrittenOperand& input : written.inputs) names.push_back(input.name);
  for (const WrittenOperand& output : written.outputs)
    if (output.constraint.text.starts_with("+")) names.push_back(nullptr);
  for (const Label* label : written.labels) names.push_back(label->name);
  return names;
}

class TemplateReader {
public:
  TemplateReader(Checker& checker, const WrittenAssembly& written)
      : checker_(checker), written_(written), names_(operandNames(written)), rest_(written.text.text),
        hasDialects_(checker.env.target.triple.isX86() && !written.isBasic) {
    result_.mentioned.resize(names_.size());
  }

  std::optional<Template> read() {
    if (!hasDistinctNames()) return std::nullopt;
    while (!rest_.empty())
      if (!readPiece()) return std::nullopt;
    if (isInDialects_ && !fail("a '{' without its '}'")) return std::nullopt;
    return std::move(result_);
  }

private:
  bool fail(const llvm::Twine& fault) {
    const llvm::ArrayRef<Location> lines = written_.text.lines;
    const Location location = lines.empty() ? written_.location : lines[std::min(line_, lines.size() - 1)];
    checker_.report(location, msg::InvalidTemplate, fault.str());
    return false;
  }

  bool hasDistinctNames() {
    llvm::SmallPtrSet<const Name*, 8> seen;
    for (const Name* name : names_)
      if (name && !seen.insert(name).second) return fail("two operands named '" + name->text() + "'");
    return true;
  }

  char take() {
    const char character = rest_.empty() ? '\0' : rest_.front();
    rest_ = rest_.substr(1);
    return character;
  }

  bool readPiece() {
    const char character = take();
    line_ += character == '\n';
    if (character == '%' && !written_.isBasic) return readEscape();
    // `{a|b}` has a text for each of x86's two syntaxes.
    if (hasDialects_ && character == '{') {
      result_.text += "$(";
      return !std::exchange(isInDialects_, true) || fail("a '{' inside another");
    }
    if (isInDialects_ && (character == '|' || character == '}')) {
      isInDialects_ = character == '|';
      result_.text += isInDialects_ ? "$|" : "$)";
    } else {
      result_.text.append(character == '$' ? 2 : 1, character);
    }
    return true;
  }

  bool readEscape() {
    if (rest_.consume_front("=")) {
      result_.text += "${:uid}";
      return true;
    }
    if (!rest_.empty() && llvm::StringRef("%{|}").contains(rest_.front())) {
      result_.text += take();
      return true;
    }
    const std::string modifier =
        !rest_.empty() && llvm::isAlpha(rest_.front()) ? std::string{':', take()} : "";
    const std::optional<size_t> number = readOperand();
    if (!number) return false;
    result_.mentioned.set(*number);
    result_.text += "${" + std::to_string(*number) + modifier + "}";
    return true;
  }

  std::optional<size_t> readOperand() {
    size_t number = 0;
    if (rest_.starts_with("[") && rest_.contains(']')) {
      llvm::StringRef wanted;
      std::tie(wanted, rest_) = rest_.drop_front().split(']');
      const auto isWanted = [&](const Name* name) { return name && name->text() == wanted; };
      number = llvm::find_if(names_, isWanted) - names_.begin();
      if (number < names_.size()) return number;
      fail("no operand named '" + wanted + "'");
    } else if (rest_.consumeInteger(10, number)) {
      fail("a '%' that names no operand; write '%%' for a plain one");
    } else if (number >= names_.size()) {
      fail("no operand " + llvm::Twine(number));
    } else {
      return number;
    }
    return std::nullopt;
  }

  Checker& checker_;
  const WrittenAssembly& written_;
  llvm::SmallVector<const Name*> names_;
  llvm::StringRef rest_;
  bool hasDialects_;
  bool isInDialects_ = false;
  size_t line_ = 0;
  Template result_;
};

} // namespace

std::optional<Template> translateTemplate(Checker& checker, const WrittenAssembly& written) {
  return TemplateReader(checker, written).read();
}

} // namespace trefoil::c
