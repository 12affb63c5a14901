#pragma once

#include "scheme/expand/expander.h"

namespace trefoil::scheme {

inline constexpr llvm::StringLiteral ForeignLibrary = "(trefoil c)";

struct LibraryName {
  llvm::SmallVector<std::string, 3> parts;

  /// Reports a form that is no library name.
  static std::optional<LibraryName> parse(Expander& expander, const Syntax& form);

  std::string text() const; ///< (a b)
  std::string unit() const; ///< a.b
  std::string file() const; ///< a/b.sld
  /// Those of the implementation are unsafe.
  bool isInternal() const { return parts.front() == "trefoil" && text() != ForeignLibrary; }
};

/// A name under which a library or an import set provides something.
struct Provided {
  Name name;
  Meaning meaning;
  /// To any other import. A header declares much that nobody has asked for, such as `read` and `exit`.
  bool givesWay = false;
};

struct Library {
  std::string name; ///< As LibraryName::text gives it.
  SourceRange range;
  std::vector<Provided> exports;
  TopLevel top;
  /// Empty for a unit that is only imported, since its object file has the code.
  std::vector<Binding> forms;
  std::vector<Library*> imports;
  Library* replaced = nullptr; ///< The earlier one of this name, at a prompt.
  bool isInstantiated = false; ///< Whether its forms have been given to a program.
};

/// Expands the declarations of a define-library at the library's top level, and fills in exports and forms.
void expandDeclarations(Session& session, Library& library, Forms forms);

/// Finds the library with a name, or reports why not and gives null.
using LibraryFinder = llvm::function_ref<const Library*(const Syntax& name)>;

/// Binds what an import set provides at the expander's top level.
void importSet(Expander& expander, const Syntax& set, LibraryFinder findLibrary);

} // namespace trefoil::scheme
