#pragma once

#include "datum/image.h"
#include "scheme/tree/syntax.h"

#include <llvm/ADT/DenseMap.h>

#include <functional>
#include <vector>

namespace trefoil::scheme {

/// Writes an image (datum/image.h). Pairs and vectors come first, so that those words are all values or
/// headers. The *leaves* follow: strings, bytevectors and numbers.
class Image {
public:
  explicit Image(std::function<datum::Value(llvm::StringRef name)> symbolFor)
      : symbolFor_(std::move(symbolFor)) {}

  /// What stands for the datum in the image. It has the datum's shared parts and cycles.
  datum::Value add(const Syntax& datum);
  datum::Value addVector(llvm::ArrayRef<datum::Value> elements);
  void setElement(datum::Value vector, size_t index, datum::Value element) {
    words_[datum::indexInImage(vector) + 1 + index] = element;
  }
  /// A word that is part of no object. Gives its index.
  size_t addLooseWord(datum::Value word);

  /// How many words lie before the leaves.
  size_t valueCount() const { return words_.size(); }
  /// Where a leaf that has been added will be, in bytes, if nothing more is.
  std::optional<uint64_t> offsetOfLeaf(const Syntax& datum) const;
  /// To be called last.
  std::vector<datum::Value> finish();

private:
  datum::Value addShallow(const Syntax& datum);
  datum::Value addLeaf(const Syntax& datum);
  void addPlaceFor(const Syntax& datum);

  std::function<datum::Value(llvm::StringRef)> symbolFor_;
  std::vector<datum::Value> words_;
  std::vector<datum::Value> leaves_;
  std::vector<std::pair<size_t, const Syntax*>> unfilled_;
  /// By address. LLVM's hash of a pointer keeps neighbours together, which is quadratic for so many.
  llvm::DenseMap<uintptr_t, datum::Value> added_;
};

/// Appends the object for a string, a bytevector or a number, with its header.
void appendLeaf(const Syntax& datum, std::vector<datum::Value>& words);

} // namespace trefoil::scheme
