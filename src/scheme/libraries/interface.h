#pragma once

// The interface file: what a compilation needs to know of the standard libraries, which are compiled ahead.
// Only the Trefoil that wrote it reads it.
//
//   file       magic, libraries, entities, directory, and two words: where the directory is, and the size
//   directory  the name and the offset of each library; the number of entities, and their offsets as words
//   library    the name and the meaning of each export
//   meaning    the index of its alternative in Meaning, and the number of an entity, a keyword or a primitive
//   entity     a variable with its Export and perhaps its lambda, or a macro with its definition, in which
//              each identifier comes with its meaning
//
// Words have four bytes, other numbers are LEB128, and texts and rows begin with their length.

#include "scheme/libraries/library.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Support/MemoryBuffer.h>

#include <deque>

namespace trefoil::scheme {

inline constexpr llvm::StringLiteral InterfaceMagic = "Trefoil Scheme interface\n";

/// The libraries must have been through describeUnit.
void writeInterface(llvm::ArrayRef<const Library*> libraries, Session& session, llvm::raw_ostream& out);

/// Decodes the parts of the file as they are asked for.
class Interface {
public:
  static llvm::ErrorOr<std::unique_ptr<Interface>> open(llvm::StringRef path, Session& session);
  Interface(std::unique_ptr<llvm::MemoryBuffer> file, Session& session);

  /// In alphabetical order.
  auto libraryNames() const { return llvm::make_first_range(libraries_); }
  bool has(llvm::StringRef library) const { return libraries_.contains(library); }
  std::vector<Provided> exportsOf(llvm::StringRef library);
  const Lambda* findInlineBody(const Variable& variable);

private:
  class Reader;

  struct Body {
    const char* code = nullptr;
    const Lambda* lambda = nullptr;
  };

  std::unique_ptr<llvm::MemoryBuffer> file_;
  Session& session_;
  llvm::MapVector<llvm::StringRef, size_t> libraries_;
  const char* entityOffsets_;
  std::vector<Meaning> entities_; ///< Unbound until decoded.
  llvm::DenseMap<const Variable*, Body> bodies_;
  /// Each macro has a top level of its own, which binds just the identifiers that it uses.
  std::deque<TopLevel> macroScopes_;
  TopLevel emptyScope_;
};

} // namespace trefoil::scheme
