#pragma once

#include "c/tree/attributes.h"
#include "c/tree/builtins.h"
#include "c/tree/type.h"

#include <vector>

namespace trefoil::c {

struct AssemblyText;
struct Block;
struct Expr;

enum class DeclKind : uint8_t { Typedef, Enumerator, Variable, Function };

/// What an ordinary name stands for. All declarations of one thing share one Decl.
struct Decl {
  DeclKind kind;
  Location location; ///< Of the definition, once there is one.
  Name* name = nullptr;
  QualType type;

  SourceRange nameRange() const { return rangeOfName(name, location); }
};

/// Gives `node` as a T, or null if it is of another kind.
template <typename T, typename Node> auto* as(Node* node) {
  using Result = std::conditional_t<std::is_const_v<Node>, const T, T>;
  return node && node->kind == T::Kind ? static_cast<Result*>(node) : nullptr;
}

struct Typedef : Decl {
  static constexpr DeclKind Kind = DeclKind::Typedef;
  QualType written; ///< What the name was defined as.
  bool isDeprecated = false;
  bool mayBeUnused = false; ///< Variables of this type, that is.
};

struct Enumerator : Decl {
  static constexpr DeclKind Kind = DeclKind::Enumerator;
  uint64_t value = 0;
  Tag* owner = nullptr;
  bool isDeprecated = false;
  bool mayBeUnused = false;
};

enum class Linkage : uint8_t { None, Internal, External };

/// A variable or a function.
struct Symbol : Decl {
  Attributes attributes;
  /// Dense numbers for the tables of later stages: an automatic variable's within its function, and any
  /// other symbol's within TranslationUnit::symbols.
  uint32_t index = 0;
  uint32_t referenceCount = 0; ///< Unevaluated ones too.
  Linkage linkage = Linkage::None;
  bool isDefined = false;
  bool isUsed = false;
  bool isInEarlierModule = false; ///< At a prompt.

  /// Whether the definition belongs in the object file even if nothing uses it.
  bool isAlwaysEmitted() const;

  /// The name in the object file.
  llvm::StringRef symbolName() const {
    const llvm::StringRef renamed = attributes.storedOperands ? attributes.operands().symbolName : "";
    return renamed.empty() ? name->text() : renamed;
  }
};

enum class Storage : uint8_t { Automatic, Static, Thread };

/// Jumps and labels are numbered in source order, so that "is it in scope there" is a comparison.
using JumpPoint = uint32_t;

/// One without a name holds a compound literal, or the length of an array.
struct Variable : Symbol {
  static constexpr DeclKind Kind = DeclKind::Variable;

  Storage storage = Storage::Automatic;
  bool isRegister = false;
  bool isAddressTaken = false;
  bool isConstexpr = false;
  bool isInitializedByAction = false; ///< At a prompt; the symbol itself starts out zero.
  /// Control can be in its block without having passed the declaration.
  bool isBypassed = false;
  JumpPoint scopeBegin = 0;
  JumpPoint scopeEnd = UINT32_MAX;
  Variable* outer = nullptr; ///< The local that was declared last before this one and is still in scope.
  const Function* owner = nullptr;
  Variable* passedSize = nullptr; ///< The hidden parameter that `pass_object_size` adds after this one.
  Expr* initializer = nullptr;
  /// The folded initializer of a const variable or a compound literal, if it is constant.
  const Expr* knownValue = nullptr;

  bool isInScopeAt(JumpPoint point) const { return scopeBegin <= point && point < scopeEnd; }
};

struct Label {
  Name* name = nullptr; ///< Null for `case` and `default`.
  Location location;    ///< Of the definition, or until then of the first use.
  uint32_t index = 0;
  JumpPoint point = 0;
  Variable* innermostLocal = nullptr;
  bool isDefined = false;
  bool isAddressTaken = false;
};

struct Function : Symbol {
  static constexpr DeclKind Kind = DeclKind::Function;

  Builtin builtin = Builtin::None;
  /// If the C library has a function of this name, it may be taken to be that.
  bool mayBeFromLibrary = false;
  bool isInline = false;
  bool hasExternalDeclaration = false; ///< Some declaration at file scope lacks `inline` or has `extern`.
  /// The body is only there to be inlined; the function itself is defined elsewhere.
  bool isInlineOnly = false;
  bool callsReturnsTwice = false;
  bool hasComputedGoto = false;
  uint32_t localCount = 0;
  uint32_t labelCount = 0;
  /// The types that an old-style definition receives, promoted; otherwise the same as `type`.
  QualType definedType;
  llvm::ArrayRef<Variable*> parameters;
  llvm::ArrayRef<const Label*> addressTakenLabels;
  Block* body = nullptr;
  Function* earlierOverload = nullptr; ///< Another function of this name; see `overloadable`.
};

inline bool Symbol::isAlwaysEmitted() const {
  if (const auto* function = as<Function>(this); function && function->isInlineOnly) return false;
  return linkage == Linkage::External || attributes.has(Attribute::Used) ||
         attributes.has(Attribute::Constructor) || attributes.has(Attribute::Destructor);
}

struct TranslationUnit {
  std::vector<const AssemblyText*> assembly; ///< What stands at file scope.
  std::vector<Symbol*> symbols;              ///< All functions, and all variables that are not automatic.
  std::vector<Symbol*> definitions;          ///< Those defined at file scope, in order.
  std::vector<const Tag*> usedEnums;         ///< Whose enumerators a debugger should know.
  bool fusesMultiplyAdd = true;              ///< A pragma such as `STDC FP_CONTRACT OFF` anywhere clears it.
  bool readsFloatEnvironment = false;        ///< One such as `STDC FENV_ACCESS ON` anywhere sets it.
};

} // namespace trefoil::c
