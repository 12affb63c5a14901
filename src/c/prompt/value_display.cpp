// A value is shown by one call to printf, whose format and arguments are made from its type.

#include "c/prompt/value_display.h"

#include "c/check/builtins.h"
#include "c/check/calls.h"
#include "c/check/conversions.h"
#include "c/check/declarations.h"
#include "c/check/operands.h"
#include "c/check/operators.h"
#include "c/check/vectors.h"

namespace trefoil::c {
namespace {

constexpr size_t MaxShownScalars = 100;

class Display {
public:
  explicit Display(Checker& checker) : checker_(checker), arguments_(1) {}

  /// `object` must have no side effects, since it is evaluated once for each of its parts.
  Expr* makeCall(Expr* object) {
    format_ = "(%s) ";
    arguments_.push_back(text(spell(object->type.unqualified())));
    add(object, /*isWhole=*/true);
    arguments_[0] = text(format_ + "\n");
    Name* name = checker_.env.names.intern("__builtin_printf");
    Function* print = as<Function>(lookUp(name));
    if (!print) print = declareBuiltin(checker_, name);
    return checkCall(checker_, makeReference(checker_, *print, {}), arguments_, {});
  }

private:
  Expr* text(llvm::StringRef bytes) {
    return toValue(checker_, makeString(checker_, checker_.types.basic(TypeKind::Char),
                                        checker_.arena.copyText(bytes), {}));
  }
  Expr* number(uint64_t value) { return checker_.makeInteger(checker_.types.intType(), {}, value); }

  void addArgument(llvm::StringRef conversion, Expr* value, TypeKind passedAs) {
    format_ += conversion;
    arguments_.push_back(convert(checker_, value, checker_.types.basic(passedAs)));
  }

  void add(Expr* object, bool isWhole = false) {
    const QualType type = object->type;
    if (type->isRecord()) return addMembers(object);
    if (type->isAtomic()) return add(toValue(checker_, object), isWhole);
    if (type->isVector()) return addElements(object);
    if (type->isComplex()) return addComplex(object);
    if (type->isInteger()) return addInteger(object);
    if (type->isFloating())
      return addArgument(type->kind <= TypeKind::Float ? "%.7Lg"
                         : type->is(TypeKind::Double)  ? "%.15Lg"
                                                       : "%.18Lg",
                         object, TypeKind::LongDouble);
    const bool isText = type->element->is(TypeKind::Char);
    if (type->isArray() && type->length != 0 && !isText) return addElements(object);
    // A pointer inside a struct or a union is too likely to be stale, or no pointer at all, to be followed.
    if (isText && type->isPointer() && isWhole) return addTextPointer(object);
    if (isText && type->isArray() && type->length != 0) {
      format_ += "\"%.*s\"";
      arguments_.push_back(number(std::min<uint64_t>(type->length, INT32_MAX)));
    } else {
      format_ += "%p";
    }
    arguments_.push_back(toValue(checker_, object));
  }

  void addComplex(Expr* value) {
    add(makeLane(checker_, value, number(0), {}));
    format_ += " + ";
    add(makeLane(checker_, value, number(1), {}));
    format_ += 'i';
  }

  /// A null pointer looks as it does under %p.
  void addTextPointer(Expr* pointer) {
    format_ += "%s%s%s";
    Expr* isSet = convert(checker_, pointer, checker_.types.basic(TypeKind::Bool));
    Expr* quote = checkConditional(checker_, {}, isSet, text("\""), text(""));
    Expr* bytes = convert(checker_, toValue(checker_, pointer), quote->type);
    arguments_.append({quote, checkConditional(checker_, {}, isSet, bytes, text("(nil)")), quote});
  }

  void addInteger(Expr* value) {
    const QualType type = value->type;
    if (type->isBool()) {
      format_ += "%s";
      return arguments_.push_back(checkConditional(checker_, {}, value, text("true"), text("false")));
    }
    if (type->size() <= 8)
      return addArgument(type->isSigned ? "%lld" : "%llu", value,
                         type->isSigned ? TypeKind::LongLong : TypeKind::UnsignedLongLong);
    format_ += "0x";
    for (uint64_t word = llvm::divideCeil(type->width(), 64); word-- > 0;)
      addArgument(
          "%016llx",
          checker_.makeBinary(ExprKind::Binary, {TokenKind::GreaterGreater}, type, value, number(64 * word)),
          TypeKind::UnsignedLongLong);
  }

  /// Starts the next part of an aggregate. Returns false if there is no room for it.
  bool beginPart() {
    if (format_.back() != '{') format_ += ", ";
    const bool hasRoom = arguments_.size() < MaxShownScalars + 2 && format_.size() < 100 * MaxShownScalars;
    if (!hasRoom) format_ += "...";
    return hasRoom;
  }

  void addElements(Expr* array) {
    format_ += '{';
    for (uint64_t i = 0; i < array->type->length && beginPart(); ++i)
      add(checkSubscript(checker_, array, number(i), {}));
    format_ += '}';
  }

  void addMembers(Expr* record) {
    format_ += '{';
    for (const Field& field : record->type->tag->fields) {
      if (field.isPadding()) continue;
      if (!beginPart()) break;
      if (field.name) format_ += "." + field.name->text().str() + " = ";
      add(checker_.make<MemberExpr>(ExprKind::Member, field.type, {}, record, &field));
    }
    format_ += '}';
  }

  Checker& checker_;
  std::string format_;
  llvm::SmallVector<Expr*> arguments_;
};

} // namespace

void appendDisplay(Checker& checker, Function& action, Expr& value) {
  // The value is kept in a variable; an array, by its address.
  const bool isArray = value.type->isArray() && !value.type->hasVariableSize;
  Expr* kept = isArray ? checker.make<UnaryExpr>(ExprKind::AddressOf, checker.types.pointerTo(value.type),
                                                 value.mark(), &value)
                       : toValue(checker, &value);
  checker.localCount = action.localCount++;
  Variable* holder =
      makeVariable(checker, nullptr, value.location, kept->type.unqualified(), Storage::Automatic);
  holder->initializer = kept;
  Expr* object = makeReference(checker, *holder, value.mark());
  if (isArray) object = checkUnary(checker, {TokenKind::Star}, object);

  Stmt* print = checker.arena.make<ValueStmt>(Stmt{StmtKind::Expression, false, value.location},
                                              Display(checker).makeCall(object));
  Stmt** end = &action.body->first;
  while (*end) end = &(*end)->next;
  *end =
      checker.arena.make<DeclarationStmt>(Stmt{StmtKind::Declaration, false, value.location, print}, holder);
}

} // namespace trefoil::c
