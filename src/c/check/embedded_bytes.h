#pragma once

#include "c/check/checker.h"

namespace trefoil::c {

/// The bytes that #embed gives to an array of characters. They get no node each, as other items of a list do.
class EmbeddedBytes {
public:
  /// Puts `bytes` at `index` of `list`. False if they have to come one by one instead.
  bool add(const InitializerList& list, uint64_t index, llvm::StringRef bytes);
  /// The value of the finished list, whose entries override the bytes. It is a string if they are constants.
  Expr* mergeWith(Checker& checker, InitializerList& list) {
    return image_.empty() ? &list : mergeSlowly(checker, list);
  }

private:
  Expr* mergeSlowly(Checker& checker, InitializerList& list);

  std::string image_; ///< From the start of the array to the last embedded byte.
};

} // namespace trefoil::c
