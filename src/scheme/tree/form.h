#pragma once

// Lays out the S-expressions that `show` prints.

#include "scheme/tree/syntax.h"

#include <string>
#include <vector>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace trefoil {
class Observer;
} // namespace trefoil

namespace trefoil::scheme {

/// An atom, or a list that is printed on one line if it fits.
class Form {
public:
  Form(std::string atom) : atom_(std::move(atom)), width_(atom_.size()) {}
  Form(const char* atom) : Form(std::string(atom)) {}

  /// If the list must be broken, these elements stay on its first line.
  static Form list(std::vector<Form> head = {});
  /// If the list must be broken, this element gets a line of its own.
  Form& add(Form element);
  /// If the list must be broken, so many elements stay on its first line.
  void keepOnFirstLine(size_t count) { headCount_ = count; }
  /// Puts text such as a quote mark directly before the form.
  Form& prefix(llvm::StringRef text);
  /// Says which source the form was made from.
  Form&& from(Mark origin) && {
    origin_ = origin;
    return std::move(*this);
  }

  /// Ends with a newline.
  void print(llvm::raw_ostream& out, Observer* observer = nullptr) const;

private:
  unsigned print(llvm::raw_ostream& out, Observer* observer, unsigned column, unsigned indent) const;

  std::string atom_; ///< For a list, its prefix.
  std::vector<Form> elements_;
  size_t headCount_ = 0;
  size_t width_;
  Mark origin_;
  bool isList_ = false;
};

/// A datum as `write-shared` would give it.
Form formOf(const Syntax& datum);
/// The same, with a quote unless the datum evaluates to itself.
Form constantForm(const Syntax& datum);

} // namespace trefoil::scheme
