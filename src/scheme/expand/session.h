#pragma once

#include "ir/language.h"
#include "scheme/expand/environment.h"
#include "scheme/expand/known_procedures.h"
#include "scheme/expand/lists.h"

#include <llvm/ADT/DenseSet.h>

#include <functional>

namespace trefoil::scheme {

class Expander;

/// Expands the uses of a Variable::foreign, and `c-export`.
class ForeignHost {
public:
  virtual ~ForeignHost() = default;

  virtual const Expression* reference(Expander& expander, const Identifier& name, Variable& variable,
                                      bool isCalled) = 0;
  virtual const Expression* assignment(Expander& expander, const Identifier& name, Variable& variable,
                                       const Expression* value) = 0;
  virtual const Expression* exportToC(Expander& expander, const Syntax& function,
                                      const Expression* procedure) = 0;
};

/// What expansion needs to know of libraries.
class LibraryHost {
public:
  virtual ~LibraryHost() = default;

  /// Binds the names of an import set at the expander's top level.
  virtual void import(Expander& expander, const Syntax& importSet) = 0;
  /// Takes a define-library form.
  virtual void define(Expander& expander, const Syntax& form) = 0;
  virtual bool exists(Expander& expander, const Syntax& libraryName) = 0;
  /// A standard library or SRFI that exports the name, or nothing.
  virtual std::string exporterOf(Name name) = 0;
  /// What (trefoil cmsc430) exports under the name.
  virtual Meaning courseMeaning(const Identifier& name) = 0;
  virtual ForeignHost& foreign() = 0;
};

/// What a program and its libraries share, or all the inputs of a prompt.
struct Session {
  Session(const Compilation& compilation, LibraryHost& libraries)
      : triple(compilation.target.triple), options(compilation.source), sources(compilation.sources),
        diagnostics(compilation.diagnostics), libraries(libraries) {}

  bool isBootstrap() const { return options.standard == "bootstrap"; }
  bool isCourse() const { return options.standard == "cmsc430"; }

  /// Reads the data of a file. A file that is too large to enter is reported.
  std::vector<const Syntax*> read(const SourceText& text, Location includedFrom = {}, bool foldsCase = false);

  const llvm::Triple& triple;
  const SourceOptions& options;
  SourceManager& sources;
  Diagnostics& diagnostics;
  LibraryHost& libraries;
  Arena arena;
  Names names{arena};
  KnownProcedures procedures;
  llvm::DenseSet<Name> reportedUnbound;
  /// Gives the address for a new Storage::Live variable. Only set where there are such.
  std::function<uint64_t()> makeSlot;
};

} // namespace trefoil::scheme
