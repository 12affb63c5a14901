// Fills in a template, and renames the identifiers that the template itself holds.

#include "scheme/expand/macros/rules.h"

namespace trefoil::scheme {
namespace {

class Transcriber {
public:
  Transcriber(Application& application, const Rule& rule, llvm::MutableArrayRef<Match> matches)
      : application_(application), expander_(application.expander), mentions_(rule.mentions),
        isPlacedAtUse_(application.macro.scope.top->isStandard && !expander_.environment.top().isStandard) {
    for (const Mention& mention : mentions_) current_.push_back(&matches[mention.variable]);
  }

  const Syntax* run(const Template& result) {
    beginExpansion(result.form->range);
    const Syntax* form = transcribe(result);
    return canGoOn() ? form : nullptr;
  }

private:
  using Output = llvm::SmallVector<const Syntax*, 8>;

  bool canGoOn() const { return !hasFailed_ && !expander_.isOverworked(); }

  SourceRange rangeOf(const Template& part) const {
    return isPlacedAtUse_ || !part.form->range.begin.isValid() ? application_.use.range : part.form->range;
  }

  /// A use that no file holds, as under `eval`, is nowhere to lead to.
  void beginExpansion(SourceRange text) {
    const SourceRange use = writtenUseOf(*headOf(application_.use)).range;
    if (application_.macro.scope.top->isStandard || !text.begin.isValid() || use.begin == use.end) return;
    text_ = text;
    shift_ = expander_.session.sources.addExpansion(text, use.begin, use.end.raw - use.begin.raw);
  }

  /// For a form that has just been made.
  const Syntax* placed(const Syntax* form) const {
    const Location written = form->range.begin;
    Location& expanded = const_cast<Syntax*>(form)->expanded;
    if (isPlacedAtUse_)
      expanded = application_.use.expanded;
    else if (text_.begin.raw <= written.raw && written.raw < text_.end.raw)
      expanded = written + shift_;
    return form;
  }

  const Syntax* transcribe(const Template& part) {
    expander_.addWork(Expander::NewNodeCost);
    switch (part.kind) {
    case Template::Kind::Variable: return current_[part.firstMention]->form;
    case Template::Kind::Identifier: {
      const auto& identifier = llvm::cast<Identifier>(*part.form);
      return placed(
          makeIdentifier(identifier.name, rangeOf(part), expander_.arena, rename(identifier.renaming)));
    }
    case Template::Kind::List: return transcribeList(part);
    case Template::Kind::Vector:
      return makeVector(transcribeAll(part.elements), rangeOf(part), expander_.arena);
    default: return isNull(*part.form) ? makeList({}, rangeOf(part), expander_.arena) : part.form;
    }
  }

  const Renaming* rename(const Renaming* earlier) {
    const Renaming*& renaming = renamings_[earlier];
    if (!renaming) {
      expander_.addWork(Expander::NewNodeCost);
      renaming = expander_.arena.make<Renaming>(earlier, application_.macro.scope,
                                                &writtenUseOf(*headOf(application_.use)),
                                                isPlacedAtUse_ ? application_.name() : nullptr);
    }
    return renaming;
  }

  /// The list that a repetition at the end of a list would only copy, or null.
  const Syntax* sharedTail(const Template& last) const {
    if (last.kind != Template::Kind::Repetition || last.elements[0].kind != Template::Kind::Variable)
      return nullptr;
    return current_[last.firstMention]->form;
  }

  const Syntax* transcribeList(const Template& list) {
    const Syntax* tail = list.tail || list.elements.size() == 1 ? nullptr : sharedTail(list.elements.back());
    const Output elements = transcribeAll(list.elements.drop_back(tail != nullptr));
    if (list.tail) tail = transcribe(*list.tail);
    const Syntax* form = makeList(elements, rangeOf(list), expander_.arena, tail);
    return form == tail ? form : placed(form);
  }

  Output transcribeAll(llvm::ArrayRef<Template> parts) {
    Output output;
    for (const Template& part : parts) append(part, output);
    return output;
  }

  Match* itemsOf(Match& row) {
    if (!row.items && row.count != 0) {
      row.items = application_.makeMatches(row.count).data();
      const Syntax* rest = row.form;
      for (size_t i = 0; i < row.count; ++i, rest = llvm::cast<PairSyntax>(rest)->cdr)
        row.items[i] = {llvm::cast<PairSyntax>(rest)->car};
    }
    return row.items;
  }

  void append(const Template& part, Output& output) {
    if (part.kind != Template::Kind::Repetition) return output.push_back(transcribe(part));

    llvm::SmallVector<std::pair<uint32_t, Match*>, 4> rows;
    for (uint32_t mention = part.firstMention; mention < part.endMention; ++mention)
      if (mentions_[mention].stepsAt(part.level)) rows.emplace_back(mention, current_[mention]);
    const size_t count = rows.front().second->count;
    for (const auto& [mention, row] : rows) {
      if (row->count == count || std::exchange(hasFailed_, true)) continue;
      expander_.report(application_.use, msg::UnevenRepetition, application_.name()->text(), count,
                       row->count);
    }

    for (size_t item = 0; item < count && canGoOn(); ++item) {
      for (const auto& [mention, row] : rows) current_[mention] = itemsOf(*row) + item;
      append(part.elements[0], output);
    }
    for (const auto& [mention, row] : rows) current_[mention] = row;
  }

  Application& application_;
  Expander& expander_;
  llvm::ArrayRef<Mention> mentions_;
  /// The user cannot open a standard library, so what its macros write counts as written at their use.
  const bool isPlacedAtUse_;
  llvm::SmallVector<Match*, 16> current_; ///< For each mention.
  llvm::SmallDenseMap<const Renaming*, const Renaming*, 4> renamings_;
  // The template's text, and what turns a place in it into one in this Expansion.
  SourceRange text_;
  uint32_t shift_ = 0;
  bool hasFailed_ = false;
};

} // namespace

const Syntax* transcribe(Application& application, const Rule& rule, llvm::MutableArrayRef<Match> matches) {
  return Transcriber(application, rule, matches).run(rule.result);
}

} // namespace trefoil::scheme
