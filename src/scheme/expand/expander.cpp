#include "scheme/expand/expander.h"

#include "scheme/expand/forms/forms.h"
#include "scheme/expand/macros/macro.h"

namespace trefoil::scheme {

Expander::Nesting::Nesting(Expander& expander, const Syntax& form, size_t levels)
    : expander_(expander), levels_(levels) {
  expander.nesting_ += levels;
  expander.latestPlace = form.range.begin;
  expander.addWork(NewNodeCost);
  if (expander.nesting_ > MaxNesting || expander.isOverworked()) expander.reportLimit(form);
}

const Expression* Expander::expand(const Syntax& written) {
  const Nesting nesting(*this, written, /*levels=*/llvm::isa<PairSyntax>(written));
  if (!nesting) return at(written).unspecified();
  const auto [form, head] = expandMacros(written);

  if (const auto* pair = llvm::dyn_cast<PairSyntax>(form))
    return head.keyword() ? expandKeyword(*pair, *head.keyword()) : expandCall(*pair, head);
  if (const auto* identifier = llvm::dyn_cast<Identifier>(form)) {
    const Entry* entry = findVariable(*identifier);
    if (!entry) return at(*form).unspecified();
    Variable* variable = entry->meaning.variable();
    return variable->foreign
               ? session.libraries.foreign().reference(*this, *identifier, *variable, /*isCalled=*/false)
               : at(*form).reference(variable);
  }
  if (isNull(*form)) report(*form, msg::EmptyCall);
  return at(*form).constant(*form);
}

llvm::SmallVector<const Expression*, 4> Expander::expandEach(Forms forms) {
  llvm::SmallVector<const Expression*, 4> expressions;
  for (const Syntax* form : forms) expressions.push_back(expand(*form));
  return expressions;
}

const Expression* Expander::expandSequence(Forms forms, const Syntax& whole) {
  return at(whole).sequence(expandEach(forms));
}

std::pair<const Syntax*, Meaning> Expander::expandMacros(const Syntax& written) {
  for (const Syntax* form = &written;;) {
    const Identifier* head = headOf(*form);
    const Meaning meaning = head ? environment.meaningOf(*head) : Meaning();
    if (!meaning.macro()) return {form, meaning};

    ++macroUseCount_;
    lastMacroUse_ = &writtenUseOf(*head);
    const Syntax* expansion = applyMacro(*this, *meaning.macro(), llvm::cast<PairSyntax>(*form));
    if (!Nesting(*this, *form) || !expansion) return {makeWord(datum::Unspecified, form->range, arena), {}};
    form = expansion;
  }
}

std::optional<Use> Expander::parseUse(const Syntax& form, Keyword keyword) {
  const std::optional<Forms> operands = elementsOf(*llvm::cast<PairSyntax>(form).cdr, arena);
  const KeywordInfo& info = infoOf(keyword);
  if (operands && info.fewest <= operands->size() && operands->size() <= info.most)
    return Use{form, keyword, *operands};
  reportMalformed(form, keyword);
  return std::nullopt;
}

const Expression* Expander::expandKeyword(const Syntax& form, Keyword keyword) {
  const Handler& handler = handlerOf(keyword);
  if (!handler.expand && !handler.splice && !handler.scan) return reportMisplaced(form, keyword);
  const std::optional<Use> use = parseUse(form, keyword);
  if (!use) return at(form).unspecified();
  if (handler.expand) return handler.expand(*this, *use);
  if (handler.splice) return expandSequence(handler.splice(*this, *use), form);
  report(form, msg::DefinitionAsExpression);
  return at(form).unspecified();
}

const Expression* Expander::expandCall(const PairSyntax& form, Meaning head) {
  const std::optional<Forms> operands = elementsOf(*form.cdr, arena);
  if (operands && head.primitive()) return expandPrimitiveCall(form, *head.primitive(), *operands);

  const Identifier* name = headOf(form);
  const Expression* callee =
      name && head.variable() && head.variable()->foreign
          ? session.libraries.foreign().reference(*this, *name, *head.variable(), /*isCalled=*/true)
          : expand(*form.car);
  // An unbound name may have been meant as a keyword, and then its operands are no expressions.
  const auto* reference = llvm::dyn_cast<Reference>(callee);
  if (name && !reference && !head.variable()) return callee;
  if (!operands) {
    report(form, shapeOf(form).tail ? msg::DottedCall : msg::Circular);
    return callee;
  }
  const Variable* variable = head.variable() && reference ? reference->variable : nullptr;
  const bool mayBeTheImport = variable && variable->hidden && !isInProcedure;
  if (variable && !mayBeTheImport && !standardMacroOf(form))
    session.procedures.addCall(*name, *variable, operands->size());
  return at(form).call(callee, expandEach(*operands));
}

const Expression* Expander::expandPrimitiveCall(const PairSyntax& form, Primitive primitive, Forms operands) {
  if (infoOf(primitive).accepts(operands.size())) return at(form).primitive(primitive, expandEach(operands));
  report(form, msg::OperandCount, spellingOf(*form.car), operands.size());
  return at(form).unspecified();
}

const Entry* Expander::findVariable(const Identifier& identifier) {
  const Entry* entry = environment.find(identifier);
  if (!entry && isInProcedure && environment.top().isInteractive) entry = await(identifier);
  if (entry && entry->meaning.variable()) return entry;
  if (entry)
    report(identifier, msg::SyntaxAsVariable, identifier.name->text());
  else
    reportUnbound(identifier);
  return nullptr;
}

/// Makes the variable that a later input is expected to define.
const Entry* Expander::await(const Identifier& identifier) {
  TopLevel& top = environment.top();
  top.bind({identifier.name, nullptr}, makeVariable(identifier, top.storage), Origin::Awaited,
           identifier.range, arena);
  return environment.find(identifier);
}

Variable* Expander::makeVariable(const Identifier& identifier, Variable::Storage storage) {
  auto* variable = arena.make<Variable>(identifier.name, identifier.range, storage);
  if (environment.top().isStandard) variable->range = {};
  if (storage == Variable::Storage::Live) variable->address = session.makeSlot();
  return variable;
}

Variable* Expander::makeTemporary(llvm::StringRef name) {
  return arena.make<Variable>(session.names.intern(name));
}

void Expander::bindLocal(const Identifier& identifier, Meaning meaning, Origin origin) {
  const Entry* first = environment.findInInnermost(identifier);
  // A constructor is often given the name of its type.
  if (first && first->origin != Origin::RecordType)
    reportBoundTwice(identifier, first->range);
  else
    environment.bindLocal(identifier, meaning, origin);
}

Variable* Expander::bindVariable(const Identifier& identifier) {
  Variable* variable = makeVariable(identifier);
  bindLocal(identifier, variable);
  return variable;
}

const Expression* Expander::withName(const Expression* value, Name name) {
  const auto* lambda = llvm::dyn_cast<Lambda>(value);
  return lambda && !lambda->name ? Builder(arena, lambda->location).caseLambda(lambda->clauses, name) : value;
}

Binding Expander::initialize(const Variable* variable, const Expression* value) {
  value = withName(value, variable->name);
  if (const auto* lambda = llvm::dyn_cast<Lambda>(value)) session.procedures.add(*variable, *lambda);
  return {variable, value};
}

} // namespace trefoil::scheme
