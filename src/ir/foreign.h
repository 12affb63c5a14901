#pragma once

// How one language imports a file of another. The file's front end describes its declarations in these terms,
// and the driver brings the two together, so that no front end knows another.

#include "ir/language.h"

#include <llvm/ADT/APSInt.h>

#include <variant>

namespace trefoil::ir {
struct AbiType;
} // namespace trefoil::ir

namespace trefoil::foreign {

struct Type;

struct Field {
  llvm::StringRef name;
  const Type* type;
  uint64_t offset;
  uint8_t firstBit = 0;
  uint8_t width = 0; ///< 0 unless it is a bit-field.
};

/// It lives as long as its Source.
struct Type {
  /// Other is for what has no counterpart in other languages, such as a vector.
  enum class Kind : uint8_t { Void, Bool, Integer, Real, Pointer, Array, Record, Function, Other };

  Kind kind = Kind::Other;
  std::string spelling;
  uint64_t size = 0;
  uint64_t alignment = 0; ///< 0 if the type is incomplete.
  bool isSigned = false;
  bool isCharacter = false; ///< Plain `char`.
  bool hasConstElement = false;
  const Type* element = nullptr; ///< What a pointer points to, an array holds or a function returns.

  // Of a function.
  std::vector<const Type*> parameters;
  bool isVariadic = false;

  // Of a record.
  std::string identity;      ///< The same in all files that declare it.
  std::vector<Field> fields; ///< With those of anonymous members.
  bool fieldsOverlap = false;

  const Source* source = nullptr;
  const void* original = nullptr; ///< What the source knows it as.

  bool is(Kind other) const { return kind == other; }
  /// Whether it can be an argument or a result.
  bool canBePassed() const { return kind <= Kind::Pointer || (is(Kind::Record) && alignment != 0); }
  /// For a function: the first of its result and parameters that cannot, if any.
  const Type* findImpassable() const {
    const auto found = llvm::find_if_not(parameters, std::mem_fn(&Type::canBePassed));
    return !element->canBePassed() ? element : found == parameters.end() ? nullptr : *found;
  }
};

/// Ends the name of a symbol that is only visible for the sake of the importer.
inline constexpr llvm::StringLiteral LocalSuffix = ".imported";

/// What a name stands for.
struct Declaration {
  enum class Kind : uint8_t { Function, Variable, Constant, Type, Unusable };
  /// How the address of a variable is found from its symbol.
  enum class Place : uint8_t { Static, PerThread, ResultOfCall };

  Kind kind = Kind::Unusable;
  const Type* type = nullptr;
  /// The same in all files that declare the same thing. For an unusable name, the reason.
  std::string identity;
  std::string symbol;
  Place place = Place::Static;
  bool isReadOnly = false;
  std::variant<llvm::APSInt, double, llvm::StringRef> value; ///< A pointer is an integer.
};

struct NamedRecord {
  llvm::StringRef keyword; ///< "struct" or "union" for a tag, and empty for one of Source::names.
  llvm::StringRef name;
  const Type* type;
};

struct Request {
  llvm::StringRef language; ///< As Language::name has it.
  llvm::StringRef file;     ///< It is looked for beside the importer, and then where headers are.
  SourceRange range;        ///< Where the importer asks for it.
  llvm::StringRef text;     ///< If not empty, this is read instead, as if it were the file.
  unsigned number = 0;      ///< Tells the imports of one program apart.
};

/// A file that is imported. Its locations and diagnostics are among those of the importer.
class Source {
public:
  virtual ~Source() = default;

  /// Is known before the file has been checked.
  virtual llvm::sys::fs::UniqueID identity() const = 0;
  virtual void check() = 0;

  /// In no order. A header has thousands, so they are only looked into by `use`.
  virtual std::vector<llvm::StringRef> names() = 0;
  virtual std::vector<NamedRecord> records() { return {}; }
  /// Takes one of `names`, and sees to it that `lower` provides its symbol if the file defines that.
  virtual Declaration use(llvm::StringRef name) = 0;

  /// For a type that can be passed.
  virtual ir::AbiType describeForCalls(const Type& type, llvm::LLVMContext& context) const = 0;
  /// The file's definitions, without a `main`.
  virtual std::unique_ptr<llvm::Module> lower(llvm::LLVMContext& context, VariableStorage storage) = 0;
};

class Importer {
public:
  virtual ~Importer() = default;

  /// Null after an error. One file always gives the same source, whose code joins that of the importer.
  virtual Source* open(Request request) = 0;
};

} // namespace trefoil::foreign
