#include "c/lower/aliasing.h"

#include "ir/alias_root.h"

#include <llvm/IR/Module.h>

namespace trefoil::c {
namespace {

constexpr uint64_t MaxDescribedCopy = 128;

bool isPunned(QualType type) {
  return type->mayAlias || type->is(TypeKind::Union) || (type->isRecord() && type->tag->mayAlias);
}

} // namespace

Aliasing::Aliasing(llvm::Module& module)
    : builder_(module.getContext()), anything_(builder_.createTBAAScalarTypeNode(
                                         "omnipotent char", builder_.createTBAARoot(ir::AliasRootName))) {
  using enum TypeKind;
  scalars_.fill(anything_);
  const auto define = [&](std::initializer_list<TypeKind> kinds, llvm::StringRef name) {
    for (const TypeKind kind : kinds)
      scalars_[static_cast<size_t>(kind)] = builder_.createTBAAScalarTypeNode(name, anything_);
  };
  define({Bool}, "_Bool");
  define({Short, UnsignedShort}, "short");
  define({Int, UnsignedInt}, "int");
  define({Long, UnsignedLong}, "long");
  define({LongLong, UnsignedLongLong}, "long long");
  define({Int128, UnsignedInt128}, "__int128");
  define({Float16}, "_Float16");
  define({Float128}, "__float128");
  define({Float}, "float");
  define({Double}, "double");
  define({LongDouble}, "long double");
  define({Pointer}, "any pointer");
  llvm::MDNode* ofErrno = scalars_[static_cast<size_t>(Int)];
  module.getOrInsertNamedMetadata("llvm.errno.tbaa")
      ->addOperand(builder_.createTBAAStructTagNode(ofErrno, ofErrno, 0));
}

llvm::MDNode* Aliasing::nodeOf(QualType type) {
  if (isPunned(type) || type->isArray()) return anything_;
  return type->isRecord() ? nodeOf(*type->tag) : scalars_[static_cast<size_t>(type->kind)];
}

llvm::MDNode* Aliasing::nodeOf(const Tag& record) {
  if (llvm::MDNode* known = records_.lookup(&record)) return known;
  llvm::SmallVector<std::pair<llvm::MDNode*, uint64_t>> members;
  for (const Field& field : record.fields)
    if (field.isBitField ? field.width != 0 : field.type->size() != 0)
      members.emplace_back(field.isBitField ? anything_ : nodeOf(field.type), field.offset);
  return records_[&record] =
             builder_.createTBAAStructTypeNode(record.name ? record.name->text() : "", members);
}

llvm::MDNode* Aliasing::tagFor(QualType type, const AccessPath& path) {
  const bool isPlain = !path.mayAliasAnything && !isPunned(type) && type->isScalar();
  llvm::MDNode* accessed = isPlain ? nodeOf(type) : anything_;
  llvm::MDNode* base = isPlain && path.outermost ? nodeOf(*path.outermost) : accessed;
  const uint64_t offset = base == accessed ? 0 : path.offset;
  llvm::MDNode*& tag = tags_[{base, accessed, offset}];
  if (!tag) tag = builder_.createTBAAStructTagNode(base, accessed, offset);
  return tag;
}

void Aliasing::addCopiedFields(QualType type, uint64_t offset,
                               llvm::SmallVectorImpl<llvm::MDBuilder::TBAAStructField>& fields) {
  if (type->size() == 0) return;
  if (!type->isRecord() || isPunned(type) ||
      llvm::any_of(type->tag->fields, [](const Field& field) { return field.isBitField; }))
    return fields.push_back({offset, type->size(), tagFor(type, {})});
  for (const Field& field : type->tag->fields) addCopiedFields(field.type, offset + field.offset, fields);
}

llvm::MDNode* Aliasing::tagForCopy(QualType type) {
  if (!type->isRecord() || isPunned(type) || type->size() > MaxDescribedCopy) return nullptr;
  if (llvm::MDNode* known = copies_.lookup(type->tag)) return known;
  llvm::SmallVector<llvm::MDBuilder::TBAAStructField> fields;
  addCopiedFields(type, 0, fields);
  return copies_[type->tag] = builder_.createTBAAStructNode(fields);
}

} // namespace trefoil::c
