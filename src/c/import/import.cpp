// An imported file is a translation unit of its own. A name in it is looked into by parsing it as an
// expression after the end of the file, which treats macros, enumerators, functions and variables alike.

#include "c/import/import.h"

#include "c/import/neutral_types.h"
#include "c/lower/abi_types.h"
#include "c/lower/module_lowering.h"
#include "c/parse/declarations.h"
#include "c/parse/expressions.h"
#include "c/parse/functions.h"
#include "c/tree/constant.h"
#include "ir/messages.h"
#include "ir/module_setup.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

namespace trefoil::c {
namespace {

using foreign::Declaration;
using Kind = Declaration::Kind;

Declaration unusable(llvm::StringRef reason) { return {.identity = reason.str()}; }

/// The function in `*function()`, which is what `errno` stands for.
Function* addressGiverOf(const Expr& expr) {
  const auto* call = expr.kind == ExprKind::Dereference ? as<CallExpr>(operandOf(expr)) : nullptr;
  return call && call->arguments.empty() ? call->directCallee() : nullptr;
}

class ImportedC final : public foreign::Source {
public:
  ImportedC(const Compilation& compilation, unsigned number)
      : env_(compilation), preprocessor_(env_), parser_(preprocessor_), types_(*this, env_.sources),
        number_(number) {}

  bool find(const foreign::Request& request) {
    mark_ = request.range;
    HeaderSearch& headers = preprocessor_.headers;
    if (!request.text.empty())
      file_ = {headers.adopt(env_.sources.copy(request.file, request.text)),
               env_.arena.copyText(request.file)};
    else
      file_ = headers.find({request.file, /*isQuoted=*/true, /*isNext=*/false, mark_},
                           {.path = env_.sources.positionOf(request.range.begin).path});
    if (!file_.header) env_.diagnostics.report(mark_, foreign::msg::ImportNotFound, request.file);
    return file_.header != nullptr;
  }

  llvm::sys::fs::UniqueID identity() const override { return file_.header->text.identity; }

  /// The file is included by an empty one, so that nothing in it is taken for unused.
  void check() override {
    const SourceText nothing = env_.sources.copy("<import>", "");
    preprocessor_.enter(nothing);
    preprocessor_.files.enter(file_, mark_);
    preprocessor_.start(nothing);
    parseTranslationUnit(parser_);
  }

  std::vector<llvm::StringRef> names() override {
    std::vector<llvm::StringRef> found;
    env_.names.forEach([&](const Name& name) {
      const bool isDeclared = name.ordinary || (name.macro && name.macro->builtin == BuiltinMacro::None);
      if (isDeclared && name.text() != "main") found.push_back(name.text());
    });
    return found;
  }

  std::vector<foreign::NamedRecord> records() override {
    std::vector<foreign::NamedRecord> found;
    env_.names.forEach([&](const Name& name) {
      if (name.text().starts_with("__")) return;
      if (const Tag* tag = name.tag ? name.tag->tag : nullptr; tag && tag->type->isRecord())
        found.push_back({spelling(tag->keyword), name.text(), types_.of(tag->type)});
      if (const auto* alias = as<Typedef>(lookUp(&name)); alias && alias->type->isRecord())
        found.push_back({"", name.text(), types_.of(alias->type)});
    });
    return found;
  }

  Declaration use(llvm::StringRef text) override {
    const Name* name = env_.names.intern(text);
    const bool isReplaced = name->macro && !name->macro->isFunctionLike;
    if (const auto* alias = as<Typedef>(lookUp(name)); alias && !isReplaced)
      return {Kind::Type, types_.of(alias->type), alias->name->text().str()};
    if (!isReplaced && !name->ordinary)
      return unusable("it is a macro with parameters; wrap it in a static inline function");
    const Expr* expr = parseQuietly(text);
    if (!expr) return unusable("it is a macro that is no expression");
    if (expr->kind == ExprKind::Reference) return useSymbol(*symbolOf(*expr), expr->type);
    if (Function* function = addressGiverOf(*expr)) {
      Declaration variable = useSymbol(*function, expr->type);
      variable.place = Declaration::Place::ResultOfCall;
      return variable;
    }
    return constantOf(*expr);
  }

  ir::AbiType describeForCalls(const foreign::Type& type, llvm::LLVMContext& context) const override {
    return c::describeForCalls(TypeLowering(context, env_.target), static_cast<const Type*>(type.original));
  }

  std::unique_ptr<llvm::Module> lower(llvm::LLVMContext& context, VariableStorage storage) override {
    std::unique_ptr<llvm::Module> module = ir::makeModule(context, file_.path, env_);
    ModuleLowering lowering(parser_.unit, env_, *module, storage);
    for (const Symbol* symbol : usedLocals_) lowering.addressOf(*symbol);
    lowering.run();
    for (const Symbol* symbol : usedLocals_) {
      llvm::GlobalValue* global = lowering.addressOf(*symbol);
      global->setName(exposedName(*symbol));
      global->setLinkage(llvm::GlobalValue::ExternalLinkage);
    }
    if (llvm::Function* main = module->getFunction("main"); main && !main->isDeclaration()) {
      main->setLinkage(llvm::GlobalValue::InternalLinkage);
      if (main->use_empty()) main->eraseFromParent();
    }
    ir::finishModule(*module, env_);
    return module;
  }

private:
  /// Null if the name's expansion is not one expression.
  const Expr* parseQuietly(llvm::StringRef text) {
    Diagnostics& diagnostics = env_.diagnostics;
    const std::vector<Diagnostic> earlier = diagnostics.take();
    preprocessor_.restart();
    preprocessor_.enter(env_.sources.copy("<import>", text));
    parser_.tokens.restart();
    const Expr* expr = parseExpression(parser_);
    if (diagnostics.hasErrors() || expr->isError() || !parser_.tokens.at(TokenKind::EndOfFile))
      expr = nullptr;
    diagnostics.take();
    if (expr) parseDeferredBodies(parser_);
    for (const Diagnostic& diagnostic : earlier) diagnostics.add(diagnostic);
    return expr;
  }

  std::string exposedName(const Symbol& symbol) const {
    return (symbol.symbolName() + "." + llvm::Twine(number_) + foreign::LocalSuffix).str();
  }

  Declaration useSymbol(Symbol& symbol, QualType type) {
    auto* function = as<Function>(&symbol);
    if (function && function->attributes.has(Attribute::ReturnsTwice)) return unusable("it can return twice");
    // No other file need provide the external definition of the user's `inline` function.
    if (function && function->isInlineOnly && !env_.sources.isInSystemHeader(function->location)) {
      function->isInlineOnly = false;
      function->linkage = Linkage::Internal;
    }
    const bool isLocal = symbol.linkage != Linkage::External;
    if (isLocal && !symbol.isDefined) return unusable("it is static, and has no definition");
    if (isLocal) usedLocals_.insert(&symbol);
    const auto* variable = as<Variable>(&symbol);
    const bool isPerThread = variable && variable->storage == Storage::Thread;
    if (type->isFunction() && function->body) type = function->definedType;
    return {.kind = type->isFunction() ? Kind::Function : Kind::Variable,
            .type = types_.of(type),
            .identity = isLocal ? types_.identityOf(symbol.location) : symbol.symbolName().str(),
            .symbol = isLocal ? exposedName(symbol) : symbol.symbolName().str(),
            .place = isPerThread ? Declaration::Place::PerThread : Declaration::Place::Static,
            .isReadOnly = baseElement(type).isConst()};
  }

  Declaration constantOf(const Expr& expr) {
    Declaration constant{Kind::Constant, types_.of(expr.type)};
    const auto* string = as<StringExpr>(&expr);
    const std::optional<Constant> value = expr.type->isScalar() ? evaluate(expr) : std::nullopt;
    if (string && string->type->element->size() == 1) {
      constant.value = string->bytes;
      constant.identity = "\"" + string->bytes.str();
    } else if (const auto* integer = value ? std::get_if<llvm::APSInt>(&*value) : nullptr) {
      constant.value = *integer;
      constant.identity = llvm::toString(*integer, 10);
    } else if (const auto* real = value ? std::get_if<llvm::APFloat>(&*value) : nullptr) {
      llvm::APFloat rounded = *real;
      bool isInexact = false;
      rounded.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &isInexact);
      constant.value = rounded.convertToDouble();
      constant.identity = "." + llvm::toString(rounded.bitcastToAPInt(), 16, /*Signed=*/false);
    } else {
      return unusable("it is a macro that is no constant number or string");
    }
    return constant;
  }

  Environment env_;
  Preprocessor preprocessor_;
  Parser parser_;
  NeutralTypes types_;
  const unsigned number_;
  FoundHeader file_;
  Mark mark_;
  llvm::SetVector<const Symbol*> usedLocals_;
};

} // namespace

std::unique_ptr<foreign::Source> openImport(const Compilation& compilation, const foreign::Request& request) {
  auto source = std::make_unique<ImportedC>(compilation, request.number);
  return source->find(request) ? std::move(source) : nullptr;
}

} // namespace trefoil::c
