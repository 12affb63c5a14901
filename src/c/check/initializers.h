#pragma once

#include "c/check/declarations.h"
#include "c/check/list_editor.h"
#include "c/check/packed_elements.h"

namespace trefoil::c {

/// Checks an initializer that is not in braces. The result has the completed type.
Expr* checkInitializer(Checker& checker, Expr* value, QualType type);

/// Makes the initializer of an atomic object from that of its value.
Expr* asAtomicInitializer(Checker& checker, Expr* value, QualType type);

/// The value that a struct's initializer gives to its flexible array, if any.
const Expr* flexibleArrayOf(const Expr& initializer);
/// Reports such a value, unless it is null. Only a variable with static storage can make room for one.
void refuseFlexibleArray(Checker& checker, const Expr* value);

Expr* makeUnionValue(Checker& checker, QualType type, uint64_t member, Expr* value, Mark mark);
Expr* checkCompoundLiteral(Checker& checker, const Declaration& declaration, Expr* initializer, Mark mark);

/// Builds the value of one pair of braces from the items inside.
///
/// It keeps the path from the whole object down to the part that the next item initializes. Designators
/// replace the path, an item that is too small for the part lengthens it (elided braces), and each item
/// moves it on.
class ListBuilder {
public:
  ListBuilder(Checker& checker, QualType type, Location open);

  void beginDesignation();
  void designateMember(const Token& name);
  /// `last` is null unless this is a range.
  void designateElements(const Expr& first, const Expr* last);

  /// The type that a nested pair of braces at `mark` initializes; the error type if there is no such part.
  QualType beginNested(Mark mark);
  void addNested(Expr* value);
  void addExpression(Expr* value);
  /// Adds an item for each byte, or returns false and adds none.
  bool addBytes(llvm::StringRef bytes);

  Expr* finish(Location end);

private:
  struct Step {
    QualType aggregate;
    uint64_t first;
    uint64_t last;
  };

  QualType currentType() const;
  bool isAtOwnPart() const;
  bool hasRoom(Mark mark);
  void moveOn();
  void settle();
  void checkPlacement(const Expr& value);
  void store(Expr* value);
  void storeOwnPart(Expr* value);
  void storeAlong(InitializerList& list, llvm::ArrayRef<Step> path, Expr* value);
  InitializerList* makeEditable(Expr* old, QualType type);

  Checker& checker_;
  QualType type_;
  InitializerList* list_;
  Expr* wholeValue_ = nullptr; ///< Of a scalar, or the string of a character array.
  llvm::SmallVector<Step, 4> path_;
  ListEditor editor_;
  PackedElements packed_;
  bool isLost_ = false; ///< The last designator was invalid, so items are dropped until the next.
  bool hasWarned_ = false;
};

} // namespace trefoil::c
