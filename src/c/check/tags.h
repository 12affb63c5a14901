#pragma once

#include "c/check/declarations.h"

namespace trefoil::c {

enum class TagUse : uint8_t {
  Reference,
  Declaration, ///< `struct s;`
  Definition,
};

/// Finds or declares the tag. `name` is null for an unnamed one.
Tag* checkTag(Checker& checker, const Token& keyword, Name* name, Location location, TagUse use);

/// Makes `tag` compatible with `earlier` if their members are the same.
bool linkIfRepeated(Tag& tag, const Tag& earlier);
/// C23 does that for any two definitions with one name, and lets even one scope have both.
void recognizeRepeatedTag(Checker& checker, Tag& tag);

/// Collects the members of a struct or union, then lays them out.
class RecordBuilder {
public:
  RecordBuilder(Checker& checker, Tag& tag) : checker_(checker), tag_(tag) {}

  /// `width` is null unless this is a bit-field.
  void add(const Declaration& declaration, const Expr* width);
  /// `packing` is the limit on alignment that `#pragma pack` has set, or 0.
  void finish(const Attributes& attributes, uint32_t packing);

private:
  bool checkWidth(Field& field, const Expr& width);
  void checkNames(llvm::ArrayRef<Field> fields, uint32_t stamp);

  Checker& checker_;
  Tag& tag_;
  llvm::SmallVector<Field, 16> fields_;
};

/// Declares the enumerators of an enum, then chooses its underlying type.
class EnumBuilder {
public:
  EnumBuilder(Checker& checker, Tag& tag, bool hasFixedType)
      : checker_(checker), tag_(tag), hasFixedType_(hasFixedType) {}

  /// `value` is null where the count just goes on.
  void add(const Token& name, const Attributes& attributes, const Expr* value);
  void finish(const Attributes& attributes);

private:
  Checker& checker_;
  Tag& tag_;
  bool hasFixedType_;
  llvm::SmallVector<Enumerator*, 16> enumerators_;
  __int128 next_ = 0;
  __int128 lowest_ = 0;
  __int128 highest_ = 0;
};

/// Completes an enum with the type written after its colon.
void fixUnderlyingType(Checker& checker, Tag& tag, QualType type, Mark mark);

} // namespace trefoil::c
