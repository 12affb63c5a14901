#pragma once

// Finds libraries, and expands each once.
//
// A standard library comes from the interface file, and the program calls into its object file. With
// -std=bootstrap, which is how those files are made, it comes from its source. A user's library becomes part
// of the program that imports it.

#include "scheme/foreign/imports.h"
#include "scheme/libraries/interface.h"

#include <map>

namespace trefoil::scheme {

class Libraries final : public LibraryHost, public InlineBodies {
public:
  /// `runtimeFolder` holds the interface file.
  Libraries(const Compilation& compilation, llvm::StringRef runtimeFolder);

  void import(Expander& expander, const Syntax& set) override;
  void define(Expander& expander, const Syntax& form) override;
  bool exists(Expander& expander, const Syntax& libraryName) override;
  std::string exporterOf(Name name) override;
  Meaning courseMeaning(const Identifier& name) override;
  ForeignImports& foreign() override { return foreign_; }
  const Lambda* find(const Variable& imported) override;

  /// Lets the expander's top level see what a file without imports does.
  void importDefaults(Expander& expander);
  /// Expands a define-library as the unit that is being compiled. Returns the unit's name.
  llvm::StringRef defineUnit(Expander& expander, const Syntax& form);
  /// Treats the libraries that `define` was given as imported.
  void instantiateDefined();
  /// The forms of the user's libraries that are newly imported, in the order to run in.
  std::vector<Binding> newForms() const;
  void writeInterface(llvm::raw_ostream& out);

  // For a prompt, at which libraries are *new* until one of these two is called.
  bool hasNew() const { return all_.size() != keptCount_; }
  void keepNew();
  /// They will be read again if they are asked for again.
  void discardNew();

  /// User libraries are also looked for here.
  void addFolder(llvm::StringRef folder) {
    if (!llvm::is_contained(folders_, folder)) folders_.push_back(folder.str());
  }

  Session session;

private:
  enum class Role : uint8_t { User, ImportedUnit, CompiledUnit };

  Library* expandLibrary(Expander& expander, const Syntax& form, Role role);
  /// Null if there is no such library. `range` is the place that asks for it.
  Library* load(const LibraryName& name, SourceRange range);
  Library* loadFile(const LibraryName& name, llvm::StringRef path, SourceRange range);
  /// Reports why, if it gives null.
  Library* require(Expander& expander, const Syntax& form);
  void reportUnknown(Expander& expander, const Syntax& form, const LibraryName& name);
  Library& add(llvm::StringRef name);
  Library* loadBuiltIn(llvm::StringRef name);
  Library* loadCompiled(llvm::StringRef name);
  std::optional<std::string> findFile(const LibraryName& name) const;
  Interface* interface();
  void instantiate(Library& library);

  ForeignImports foreign_;
  const std::string interfacePath_;
  std::optional<std::unique_ptr<Interface>> interface_; ///< Holds null if the file cannot be read.
  std::vector<std::string> folders_;
  std::deque<Library> all_;
  std::map<std::string, Library*, std::less<>> byName_;
  std::vector<Library*> beingExpanded_;
  std::vector<Library*> defined_;
  std::vector<Library*> instantiated_; ///< Newly.
  size_t keptCount_ = 0;
};

} // namespace trefoil::scheme
