#pragma once

#include "c/check/declarations.h"
#include "c/parse/parser.h"

namespace trefoil::c {

/// What the declarators of a declaration share. It has no name.
struct Specifiers : Declaration {
  bool isInferred = false;  ///< `auto` or `__auto_type`; `type` then only carries the qualifiers.
  bool declaresTag = false; ///< So the declaration means something even without declarators.
  uint32_t alignasValue = 0;
};

enum class SpecifierPlace : uint8_t { Declaration, Member, TypeName, Literal };

inline bool startsTypeName(const Token& token) {
  return (token.kind >= TokenKind::Void && token.kind < TokenKind::Typedef) || isTypedefName(token);
}

inline bool startsDeclaration(const Token& token) {
  return (token.kind >= TokenKind::Void && token.kind < TokenKind::If) || isTypedefName(token);
}

/// The Qualifier that a token names, or 0.
inline unsigned qualifierOf(TokenKind kind) {
  return kind >= TokenKind::Const && kind <= TokenKind::Restrict
             ? 1U << (static_cast<int>(kind) - static_cast<int>(TokenKind::Const))
             : 0;
}

Specifiers parseSpecifiers(Parser& parser, SpecifierPlace place);

void applyRareTypeAttributes(Parser& parser, Declaration& declaration, Mark mark);
/// Moves the attributes that make a new type, such as `vector_size`, into the declaration's type.
inline void applyTypeAttributes(Parser& parser, Declaration& declaration, Mark mark) {
  if (LLVM_UNLIKELY(
          declaration.attributes.hasAny(Attribute::Mode, Attribute::VectorSize, Attribute::ExtVectorType)))
    applyRareTypeAttributes(parser, declaration, mark);
}

/// `struct`, `union` or `enum`, with its body if it has one.
QualType parseTagSpecifier(Parser& parser, Specifiers& specifiers);

} // namespace trefoil::c
