#pragma once

#include "c/tree/decl.h"

namespace trefoil::c {

/// One meaning of a name. The name points at the innermost, so a look-up is a single load.
struct Binding {
  Name* name;
  Decl* decl; ///< Null for a tag.
  Tag* tag;
  Binding* shadowed;
  Binding* previous; ///< The one made before this.
  unsigned depth;
};

class Scopes {
public:
  explicit Scopes(Arena& arena) : arena_(arena) {}

  void enter() { ++depth_; }
  void leave() {
    while (isInnermost(latest_)) unbindLatest();
    --depth_;
  }

  const Binding* latest() const { return latest_; }
  void unbindSince(const Binding* binding) {
    while (latest_ != binding) unbindLatest();
  }

  bool isAtFileScope() const { return depth_ == 0; }
  bool isInnermost(const Binding* binding) const { return binding && binding->depth == depth_; }

  void bind(Decl* decl) { bind(decl->name, decl, nullptr); }
  void bind(Tag* tag) { bind(tag->name, nullptr, tag); }
  void bind(Name* name, Decl* decl, Tag* tag) {
    Binding* binding = spare_ ? std::exchange(spare_, spare_->previous) : arena_.make<Binding>();
    *binding = {name, decl, tag, nullptr, latest_, depth_};
    binding->shadowed = std::exchange(slotOf(*binding), binding);
    latest_ = binding;
  }

  /// The bindings of the innermost scope that are not variables, latest first.
  llvm::ArrayRef<Binding> copyTagsAndEnumerators() const {
    llvm::SmallVector<Binding, 1> found;
    for (const Binding* binding = latest_; isInnermost(binding); binding = binding->previous)
      if (!as<Variable>(binding->decl)) found.push_back(*binding);
    return arena_.copy(found);
  }

private:
  void unbindLatest() {
    Binding* binding = std::exchange(latest_, latest_->previous);
    slotOf(*binding) = binding->shadowed;
    binding->previous = std::exchange(spare_, binding);
  }

  static Binding*& slotOf(const Binding& binding) {
    return binding.decl ? binding.name->ordinary : binding.name->tag;
  }

  Arena& arena_;
  Binding* latest_ = nullptr;
  Binding* spare_ = nullptr;
  unsigned depth_ = 0;
};

inline Decl* lookUp(const Name* name) { return name->ordinary ? name->ordinary->decl : nullptr; }

inline bool isTypedefName(const Token& token) {
  return token.is(TokenKind::Identifier) && token.name->ordinary &&
         token.name->ordinary->decl->kind == DeclKind::Typedef;
}

} // namespace trefoil::c
