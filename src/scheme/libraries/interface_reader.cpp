#include "scheme/expand/macros/macro.h"
#include "scheme/libraries/interface.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/LEB128.h>

namespace trefoil::scheme {
namespace {

constexpr size_t WordSize = sizeof(uint32_t);

size_t wordAt(const char* bytes) { return llvm::support::endian::read32le(bytes); }

} // namespace

/// Reads one part of the file. Each function mirrors the writer's of the same name.
class Interface::Reader {
public:
  Reader(Interface& interface, const char* start)
      : interface_(interface), arena_(interface.session_.arena), build_(arena_, {}), next_(start) {}

  const char* position() const { return next_; }

  template <typename T = size_t> T number() {
    unsigned size = 0;
    const uint64_t value = llvm::decodeULEB128(reinterpret_cast<const uint8_t*>(next_), &size);
    next_ += size;
    return static_cast<T>(value);
  }

  llvm::StringRef text() {
    const size_t size = number();
    return {std::exchange(next_, next_ + size), size};
  }

  Name name() { return interface_.session_.names.intern(text()); }

  template <typename Each> auto row(Each each) {
    const auto items = arena_.makeArray<decltype(each())>(number());
    for (auto& item : items) item = each();
    return items;
  }

  Meaning meaning() {
    const size_t alternative = number();
    if (alternative == Meaning().index()) return {};
    if (alternative == Meaning(Keyword{}).index()) return number<Keyword>();
    if (alternative == Meaning(Primitive{}).index()) return number<Primitive>();
    const size_t index = number();
    Meaning& entity = interface_.entities_[index];
    if (entity.isBound()) return entity;

    Reader reader(interface_,
                  interface_.file_->getBufferStart() + wordAt(interface_.entityOffsets_ + index * WordSize));
    if (alternative == Meaning(static_cast<Variable*>(nullptr)).index())
      return entity = reader.importedVariable();
    // A macro may refer to itself.
    entity = arena_.make<Macro>();
    reader.macro(*entity.macro());
    return entity;
  }

  const Expression* expression() {
    switch (number<Expression::Kind>()) {
    case Expression::Kind::Constant: return build_.constant(*datum());
    case Expression::Kind::Reference: return build_.reference(variable());
    case Expression::Kind::Assignment: {
      const Variable* target = variable();
      return build_.assignment(target, expression(), /*isDefinition=*/false);
    }
    case Expression::Kind::If: {
      const Expressions parts = expressions();
      return build_.branch(parts[0], parts[1], parts[2]);
    }
    case Expression::Kind::Lambda: return lambda();
    case Expression::Kind::Call: {
      const Expression* callee = expression();
      return build_.call(callee, expressions());
    }
    case Expression::Kind::PrimitiveCall: {
      const auto primitive = number<Primitive>();
      return build_.primitive(primitive, expressions());
    }
    case Expression::Kind::Sequence: return build_.sequence(expressions());
    case Expression::Kind::Let: {
      const llvm::ArrayRef<Binding> all = bindings();
      return build_.let(all, expression());
    }
    case Expression::Kind::Letrec: {
      const bool isSequential = number<bool>();
      const llvm::ArrayRef<Binding> all = bindings();
      return build_.letrec(all, expression(), isSequential);
    }
    case Expression::Kind::RecordType: break;
    }
    llvm_unreachable("an inline body defines no record type");
  }

private:
  Variable* importedVariable() {
    auto* variable = arena_.make<Variable>(name(), SourceRange(), Variable::Storage::Imported);
    variable->isAssigned = number<bool>();
    Export description{number<Export::Kind>(), text(), text()};
    description.clauses = row([&] { return Arity{number<uint32_t>(), number<bool>()}; });
    description.isTailBounded = number<bool>();
    description.isHelper = number<bool>();
    if (number<bool>()) description.primitive = number<Primitive>();
    variable->exported = arena_.make<Export>(description);
    if (number<bool>()) interface_.bodies_[variable] = {next_};
    return variable;
  }

  void macro(Macro& macro) {
    macroScope_ = &interface_.macroScopes_.emplace_back();
    macroScope_->isStandard = true;
    macro.name = makeIdentifier(name(), {}, arena_);
    macro.scope = {macroScope_};
    macro.definition = datum();
  }

  template <typename Node, Syntax::Kind K, typename Value> const Syntax* atom(Value value) {
    return arena_.make<Node>(SyntaxOf<K>({}), value);
  }

  const Syntax* datum() {
    using enum Syntax::Kind;
    switch (number<Syntax::Kind>()) {
    case Word: return makeWord({number<uint64_t>()}, {}, arena_);
    case Flonum: return atom<FlonumSyntax, Flonum>(std::bit_cast<double>(number<uint64_t>()));
    case Number: return atom<NumberSyntax, Number>(text());
    case String: return atom<StringSyntax, String>(text());
    case Bytevector: return atom<BytevectorSyntax, Bytevector>(text());
    case Identifier: return identifier();
    case Vector: return makeVector(row([&] { return datum(); }), {}, arena_);
    case Pair: break;
    }
    const Syntax* car = datum();
    return makeList(car, {}, arena_, datum());
  }

  const Syntax* identifier() {
    const Name spelling = name();
    if (!macroScope_) return makeIdentifier(spelling, {}, arena_);
    const size_t index = number();
    if (index == renamings_.size())
      renamings_.push_back(arena_.make<Renaming>(nullptr, Scope{&interface_.emptyScope_}));
    const Key key{spelling, renamings_[index]};
    const Meaning value = meaning();
    if (value.isBound() && !macroScope_->find(key))
      macroScope_->bind(key, value, Origin::Definition, {}, arena_);
    return makeIdentifier(spelling, {}, arena_, key.second);
  }

  const Variable* variable() {
    if (!number<bool>()) return meaning().variable();
    const size_t index = number();
    if (index == locals_.size()) {
      locals_.push_back(arena_.make<Variable>(name()));
      locals_.back()->isAssigned = number<bool>();
    }
    return locals_[index];
  }

  Expressions expressions() {
    return row([&] { return expression(); });
  }

  llvm::ArrayRef<Binding> bindings() {
    return row([&] { return Binding{variable(), expression()}; });
  }

  const Expression* lambda() {
    const llvm::ArrayRef<Clause> clauses =
        row([&] { return Clause{row([&] { return variable(); }), number<bool>(), expression()}; });
    const Name spelling = name();
    return build_.caseLambda(clauses, spelling->text().empty() ? nullptr : spelling);
  }

  Interface& interface_;
  Arena& arena_;
  const Builder build_;
  const char* next_;
  TopLevel* macroScope_ = nullptr;
  llvm::SmallVector<const Renaming*, 2> renamings_{nullptr};
  llvm::SmallVector<Variable*, 16> locals_;
};

llvm::ErrorOr<std::unique_ptr<Interface>> Interface::open(llvm::StringRef path, Session& session) {
  llvm::sys::fs::file_status status;
  if (const std::error_code error = llvm::sys::fs::status(path, status)) return error;
  session.sources.dependOn((path + " " + llvm::Twine(status.getSize()) + " " +
                            llvm::Twine(status.getLastModificationTime().time_since_epoch().count()))
                               .str());
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!file) return file.getError();
  const llvm::StringRef bytes = (*file)->getBuffer();
  if (!bytes.starts_with(InterfaceMagic) || wordAt(bytes.end() - WordSize) != bytes.size())
    return std::errc::bad_message;
  return std::make_unique<Interface>(std::move(*file), session);
}

Interface::Interface(std::unique_ptr<llvm::MemoryBuffer> file, Session& session)
    : file_(std::move(file)), session_(session) {
  Reader directory(*this, file_->getBufferStart() + wordAt(file_->getBufferEnd() - 2 * WordSize));
  for (size_t count = directory.number(); count != 0; --count) {
    const llvm::StringRef name = directory.text();
    libraries_[name] = directory.number();
  }
  entities_.resize(directory.number());
  entityOffsets_ = directory.position();
}

std::vector<Provided> Interface::exportsOf(llvm::StringRef library) {
  Reader reader(*this, file_->getBufferStart() + libraries_.lookup(library));
  std::vector<Provided> exports(reader.number());
  for (Provided& provided : exports) provided = {reader.name(), reader.meaning()};
  return exports;
}

const Lambda* Interface::findInlineBody(const Variable& variable) {
  const auto found = bodies_.find(&variable);
  if (found == bodies_.end()) return nullptr;
  if (found->second.lambda) return found->second.lambda;
  // Decoding may add to the table.
  const auto* lambda = llvm::cast<Lambda>(Reader(*this, found->second.code).expression());
  return bodies_[&variable].lambda = lambda;
}

} // namespace trefoil::scheme
