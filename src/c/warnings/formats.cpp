// Checks the arguments of printf, scanf and their kin against the format.

#include "c/tree/constant.h"
#include "c/tree/flow.h"
#include "c/warnings/checks.h"
#include "c/warnings/format_string.h"

#include <llvm/ADT/StringSwitch.h>

namespace trefoil::c {
namespace {

struct FormatUse {
  bool isScanf = false;
  size_t format = 0;         ///< Counted from 1; 0 if the function takes none.
  size_t firstFormatted = 0; ///< Likewise; 0 if the arguments come in a va_list.
};

/// The C library's headers leave it to the compiler to know the standard functions.
FormatUse formatUseOf(const Environment& env, const Function& function) {
  if (const Attributes& attributes = function.attributes; attributes.has(Attribute::Format)) {
    if (attributes.formatKind == FormatKind::Other) return {};
    return {attributes.formatKind == FormatKind::Scanf, attributes.formatIndex, attributes.firstFormatted};
  }
  llvm::StringRef name = libraryName(function);
  if (!env.source.knowsLibraryFunction(name) || !env.source.isHosted) return {};
  const bool takesList = name.consume_front("v");
  const size_t format = llvm::StringSwitch<size_t>(name)
                            .Cases({"printf", "scanf"}, 1)
                            .Cases({"fprintf", "sprintf", "fscanf", "sscanf"}, 2)
                            .Case("snprintf", 3)
                            .Case("__sprintf_chk", 4)
                            .Case("__snprintf_chk", 5)
                            .Default(0);
  if (function.type->length != format + takesList || function.type->isVariadic == takesList) return {};
  return {name.ends_with("scanf"), format, takesList ? 0 : format + 1};
}

/// The same for both signs of an integer.
int rankOf(TypeKind kind) {
  if (kind > TypeKind::UnsignedInt128 || kind < TypeKind::Bool) return -static_cast<int>(kind) - 1;
  return integerRank(kind);
}

bool satisfies(QualType type, const FormatNeed& need) {
  for (unsigned level = 0; level < need.pointers; ++level, type = type->element)
    if (!type->isPointer()) return type->isError();
  if (need.kind == TypeKind::Void || rankOf(type->kind) == rankOf(need.kind)) return true;
  if (need.pointers != 0) return type->isVoid() && need.kind == TypeKind::SignedChar;
  // What is narrower than an int is passed as one.
  return type->isError() || (type->isInteger() && std::max(type->kind, need.kind) <= TypeKind::UnsignedInt);
}

class FormatCheck {
public:
  FormatCheck(WarningContext& context, const CallExpr& call, const FormatUse& use)
      : context_(context), use_(use), written_(*call.arguments[use.format - 1]),
        arguments_(
            call.arguments.drop_front(use.firstFormatted ? use.firstFormatted - 1 : call.arguments.size())) {}

  void run() {
    if (!checkValue(written_, 0)) return reportNotLiteral();
    if (argumentsUsed_ && *argumentsUsed_ < arguments_.size())
      context_.report(arguments_[*argumentsUsed_]->range, msg::FormatExtraArgument);
  }

private:
  static constexpr int MaxDepth = 32;

  /// Checks each text that `value` can be. False if one is not known.
  bool checkValue(const Expr& value, int depth) {
    const Expr& expr = withoutCasts(value);
    if (const auto* string = as<StringExpr>(&expr)) return checkText(*string);
    if (depth > MaxDepth || isNull(expr)) return leaveUnchecked();
    if (const auto* choice = as<ConditionalExpr>(&expr); choice && choice->whenTrue) {
      const std::optional<bool> truth = evaluateTruth(*choice->condition);
      return (truth == false || checkValue(*choice->whenTrue, depth + 1)) &&
             (truth == true || checkValue(*choice->whenFalse, depth + 1));
    }
    // Such as gettext, which gives a format like the one that it is given.
    if (const auto* call = as<CallExpr>(&expr)) {
      const Function* callee = call->directCallee();
      const size_t index =
          callee && callee->attributes.has(Attribute::FormatArg) ? callee->attributes.formatIndex : 0;
      return index != 0 && index <= call->arguments.size() &&
             checkValue(*call->arguments[index - 1], depth + 1);
    }
    if (const Variable* variable = variableNamedBy(expr)) {
      const QualType type = variable->type;
      if (variable->initializer && baseElement(type).isConst() &&
          (type->isArray() || type->element.isConst()))
        return checkValue(*variable->initializer, depth + 1);
      // The callers of a function with a format of its own are checked in its place.
      const Function* caller = context_.function;
      return caller && caller->attributes.has(Attribute::Format) &&
             llvm::is_contained(caller->parameters, variable) && leaveUnchecked();
    }
    const std::optional<Constant> constant = evaluate(expr);
    const auto* address = constant ? std::get_if<AddressConstant>(&*constant) : nullptr;
    return address &&
           (address->base->kind == ExprKind::String || baseElement(address->base->type).isConst()) &&
           leaveUnchecked();
  }

  bool leaveUnchecked() {
    argumentsUsed_ = arguments_.size();
    return true;
  }

  bool checkText(const StringExpr& string) {
    if (string.type->element->size() != 1) return leaveUnchecked();
    if (string.bytes.empty() && !arguments_.empty()) {
      context_.report(written_.range, msg::FormatEmpty);
      return leaveUnchecked();
    }
    const FormatString format = readFormat(string.bytes.split('\0').first, use_.isScanf);
    size_t used = 0;
    for (const FormatNeed& need :
         use_.firstFormatted ? llvm::ArrayRef(format.needs) : llvm::ArrayRef<FormatNeed>()) {
      if (need.argument >= arguments_.size()) {
        if (!format.hasPositions && !need.conversion.contains('*'))
          context_.report(markOf(string, need.conversion), msg::FormatLacksArgument, need.conversion);
        return leaveUnchecked();
      }
      checkArgument(*arguments_[need.argument], need);
      used = std::max(used, need.argument + 1);
    }
    using enum FormatString::Ending;
    if (format.ending == Incomplete || format.ending == Invalid)
      context_.report(markOf(string, format.lastConversion),
                      format.ending == Invalid ? msg::FormatInvalid : msg::FormatIncomplete,
                      format.lastConversion);
    if (format.ending != Complete || string.bytes.contains('\0')) return leaveUnchecked();
    argumentsUsed_ = std::max(argumentsUsed_.value_or(0), used);
    return true;
  }

  void checkArgument(const Expr& argument, const FormatNeed& need) {
    const QualType type = (argument.type->isPointer() ? argument : asWritten(argument)).type.unqualified();
    if (satisfies(argument.type, need) || satisfies(type, need)) return;
    const std::string needed =
        "'" + need.typeName.str() + (need.pointers ? " " : "") + std::string(need.pointers, '*') + "'";
    auto report = context_.report(argument.range, msg::FormatTypeMismatch, need.conversion, needed, type);
    if (const std::string better = conversionFor(type, use_.isScanf);
        !better.empty() && !need.conversion.contains('*'))
      report.note({}, msg::SuitableConversion, better);
  }

  /// Narrows the mark to `part` of the string, if that can be told apart in the source.
  Mark markOf(const StringExpr& string, llvm::StringRef part) const {
    const SourceRange range = written_.range;
    if (&withoutCasts(written_) != &string || range.begin.isInMacro() || range.end.isInMacro()) return range;
    const llvm::StringRef source =
        context_.env.sources.textFrom(range.begin).take_front(range.end.raw - range.begin.raw);
    if (source.count('%') != string.bytes.count('%')) return range;
    size_t offset = source.find('%');
    for (size_t before = string.bytes.take_front(part.data() - string.bytes.data()).count('%'); before != 0;
         --before)
      offset = source.find('%', offset + 1);
    return SourceRange{range.begin + offset, range.begin + offset + part.size()};
  }

  void reportNotLiteral() {
    if (use_.firstFormatted == 0 || !arguments_.empty())
      context_.report(written_.range, msg::FormatNotLiteral);
    else if (!use_.isScanf)
      context_.report(written_.range, msg::FormatInsecure).note({}, msg::PassAsString);
  }

  WarningContext& context_;
  FormatUse use_;
  const Expr& written_;
  llvm::ArrayRef<Expr*> arguments_;
  std::optional<size_t> argumentsUsed_; ///< By the text that takes most.
};

} // namespace

void inspectFormat(WarningContext& context, const CallExpr& call, const Function& callee) {
  const FormatUse use = formatUseOf(context.env, callee);
  if (use.format != 0 && use.format <= call.arguments.size() &&
      use.firstFormatted <= call.arguments.size() + 1 && call.arguments[use.format - 1]->type->isPointer())
    FormatCheck(context, call, use).run();
}

} // namespace trefoil::c
