#include "c/check/jumps.h"

#include "c/check/conversions.h"
#include "support/nearest_name.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {
namespace {

/// What a jump past this declaration would enter, if that is not allowed.
llvm::StringRef barrierOf(const Variable& variable) {
  if (variable.type->isVariablyModified) return "the scope of a name whose type has a variable length";
  if (variable.attributes.has(Attribute::Cleanup)) return "the scope of a variable that has a cleanup";
  return variable.name ? "" : "a statement expression";
}

SourceRange rangeOf(const Label& label) { return rangeOfName(label.name, label.location); }

} // namespace

Jumps::BlockState Jumps::enterBlock() {
  return {innermostLocal_, std::exchange(labelsAtBlockStart_, namedLabels_), shadowedLabels_.size()};
}

void Jumps::leaveBlock(const BlockState& outer) {
  for (; innermostLocal_ != outer.innermostLocal; innermostLocal_ = innermostLocal_->outer)
    innermostLocal_->scopeEnd = nextPoint_;
  labelsAtBlockStart_ = outer.labelsAtStart;
  while (shadowedLabels_.size() > outer.localLabels) {
    const auto [name, label] = shadowedLabels_.pop_back_val();
    labelsByName_[name] = label;
  }
}

void Jumps::addLocal(Variable& variable) {
  variable.scopeBegin = nextPoint_;
  variable.outer = std::exchange(innermostLocal_, &variable);
  // A jump back to an earlier label of the block leaves the variable's scope, but not its lifetime.
  variable.isBypassed = namedLabels_ != labelsAtBlockStart_;
}

Label* Jumps::makeLabel(Name* name, Location location) {
  auto* label = checker_.arena.make<Label>(name, location, function_.labelCount++);
  if (name) labels_.push_back(label);
  return label;
}

Label* Jumps::findLabel(const Token& name) {
  Label*& label = labelsByName_[name.name];
  if (!label) label = makeLabel(name.name, name.location);
  return label;
}

void Jumps::declareLocalLabel(const Token& name) {
  shadowedLabels_.emplace_back(name.name,
                               std::exchange(labelsByName_[name.name], makeLabel(name.name, name.location)));
}

void Jumps::placeLabel(Label& label, Location location) {
  label.location = location;
  label.isDefined = true;
  label.point = nextPoint_++;
  label.innermostLocal = innermostLocal_;
}

Label* Jumps::defineLabel(const Token& name) {
  Label* label = findLabel(name);
  if (label->isDefined)
    checker_.report(name, msg::Redefinition, name.name).note(rangeOf(*label), msg::PreviousDeclaration);
  placeLabel(*label, name.location);
  ++namedLabels_;
  return label;
}

Label* Jumps::addGoto(const Token& name) {
  Label* label = findLabel(name);
  jumps_.push_back({name, nextPoint_++, innermostLocal_, label});
  return label;
}

void Jumps::addComputedGoto(Location location) {
  function_.hasComputedGoto = true;
  jumps_.push_back({location, nextPoint_++, innermostLocal_, nullptr});
}

Label* Jumps::takeAddress(const Token& name) {
  Label* label = findLabel(name);
  if (!std::exchange(label->isAddressTaken, true)) addressTaken_.push_back(label);
  return label;
}

Variable* Jumps::firstUnpassed(Variable* variable) {
  Variable* first = variable;
  while (passed_.contains(first)) first = passed_[first];
  while (variable != first) variable = std::exchange(passed_[variable], first);
  return first;
}

void Jumps::checkEntry(JumpPoint from, const Label& to, Mark mark) {
  for (Variable* variable = firstUnpassed(to.innermostLocal); variable && !variable->isInScopeAt(from);
       variable = firstUnpassed(variable)) {
    variable->isBypassed = true;
    if (const llvm::StringRef barrier = barrierOf(*variable); !barrier.empty()) {
      auto report = checker_.report(mark, msg::JumpIntoScope, barrier);
      if (variable->name) report.note(variable->nameRange(), msg::DeclaredHere, variable->name);
      return;
    }
    passed_[variable] = variable->outer;
  }
}

/// Its target is not known, so there is nowhere to run a cleanup.
void Jumps::checkComputedGoto(const Jump& jump) {
  for (const Variable* variable = jump.innermostLocal; variable; variable = variable->outer) {
    if (!variable->attributes.has(Attribute::Cleanup) && !variable->type->hasVariableSize) continue;
    if (llvm::all_of(addressTaken_, [&](const Label* label) { return variable->isInScopeAt(label->point); }))
      return;
    checker_.report(jump.mark, msg::NotAllowedHere, "a computed goto",
                    "to leave the scope of a cleanup or of an array of variable length");
    return;
  }
}

void Jumps::beginSwitch(SwitchStmt& statement) { switches_.push_back({&statement, nextPoint_++}); }

Label* Jumps::addCase(const Token& keyword, Expr* low, Expr* high) {
  Label* label = makeLabel(nullptr, keyword.location);
  placeLabel(*label, low ? low->range.begin : keyword.location);
  if (switches_.empty()) {
    checker_.report(keyword, msg::NotAllowedHere, diagnosticText(keyword), "outside a switch");
    return label;
  }
  OpenSwitch& open = switches_.back();
  SwitchStmt& statement = *open.statement;
  ++open.labelCount;
  // What was in scope at the previous case has been seen to.
  checkEntry(std::exchange(open.point, label->point), *label, keyword);
  if (!low) {
    if (const Label* other = std::exchange(statement.defaultLabel, label))
      reportDuplicate(*other, *label, "a default");
    return label;
  }

  const auto first = checkIntegerConstant(checker_, *low, "a case value");
  const auto last = high ? checkIntegerConstant(checker_, *high, "a case value") : first;
  if (!first || !last || statement.value->isError()) return label;
  const auto key = [&](const llvm::APSInt& value) {
    return statement.caseKey(value.extOrTrunc(statement.value->type->width()));
  };
  if (key(*first) <= key(*last)) open.cases.push_back({key(*first), key(*last), label});
  return label;
}

void Jumps::reportDuplicate(const Label& first, const Label& second, llvm::StringRef what) {
  const auto [earlier, later] =
      first.index < second.index ? std::pair(&first, &second) : std::pair(&second, &first);
  checker_.report(later->location, msg::DuplicateCase, what)
      .note(earlier->location, msg::PreviousDeclaration);
}

void Jumps::endSwitch() {
  auto& [statement, point, labelCount, cases] = switches_.back();
  std::ranges::sort(cases, {}, &SwitchStmt::Case::low);
  for (size_t i = 1; i < cases.size(); ++i)
    if (cases[i].low <= cases[i - 1].high)
      reportDuplicate(*cases[i - 1].label, *cases[i].label,
                      "a case for " + llvm::toString(statement->caseValue(cases[i].low), 10,
                                                     statement->value->type->isSigned));
  statement->cases = checker_.arena.copy(cases);
  switches_.pop_back();
}

void Jumps::finish() {
  for (const Jump& jump : jumps_) {
    if (jump.target)
      checkEntry(jump.point, *jump.target, jump.mark);
    else
      checkComputedGoto(jump);
  }
  function_.addressTakenLabels = checker_.arena.copy(addressTaken_);
  for (const Label* label : labels_) {
    const auto isUsed = [&] {
      return label->isAddressTaken ||
             llvm::any_of(jumps_, [&](const Jump& jump) { return jump.target == label; });
    };
    if (label->isDefined || checker_.env.diagnostics.hasGivenUp() || !isUsed()) continue;
    NearestName nearest(label->name->text());
    for (const Label* other : labels_)
      if (other->isDefined) nearest.consider(other->name->text());
    checker_.report(rangeOf(*label), msg::UndefinedLabel, label->name).fix(nearest.best());
  }
}

} // namespace trefoil::c
