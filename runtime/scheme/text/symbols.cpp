// The names of symbols. Compiled code needs none of this: a symbol is a hash of its name. So the table is
// made when it is first asked, and learns the literals of each module then.

#include "scheme/text/symbols.h"

#include "scheme/control/program.h"
#include "scheme/data/word_map.h"
#include "scheme/memory/heap.h"
#include "scheme/text/strings.h"

#include <cstring>
#include <memory_resource>

namespace trefoil::runtime {

namespace {

class SymbolTable {
public:
  Value intern(std::string_view name) {
    for (Value symbol = datum::symbolFor(name);; symbol.bits += datum::SymbolTagMask + 1) {
      const std::string_view* known = names_.find(symbol.bits);
      if (!known) names_.add(symbol.bits, copyOf(name));
      if (!known || *known == name) return symbol;
    }
  }

  std::string_view nameOf(Value symbol) {
    const std::string_view* name = names_.find(symbol.bits);
    return name ? *name : "";
  }

  /// The string for a narrow name is made once, outside the heap, and like the name is never freed.
  Value stringFor(Value symbol) {
    if (const Value* known = strings_.find(symbol.bits)) return *known;
    const Value string = makeString(nameOf(symbol));
    string.words()->bits |= Header::Immutable;
    if (!string.is(Kind::NarrowString)) return string;
    const size_t size = datum::objectSize(Kind::NarrowString, string.length());
    textSize_ += size;
    const Value lasting =
        Value::pointer(std::memcpy(text_.allocate(size, datum::WordSize), string.words(), size), Tag::Object);
    strings_.add(symbol.bits, lasting);
    return lasting;
  }

  void learnNewModules() {
    while (moduleCount_ < registeredModules().size()) learnLiterals(*registeredModules()[moduleCount_++]);
  }

  /// Symbols are never freed, so they count against the heap's limit. This asks whenever they have doubled.
  void respectHeapLimit() {
    const size_t size = textSize_ + names_.sizeInBytes() + strings_.sizeInBytes();
    if (size <= grantedSize_) return;
    grantedSize_ = 2 * size;
    demandRoom(grantedSize_);
  }

private:
  std::string_view copyOf(std::string_view name) {
    char* copy = static_cast<char*>(text_.allocate(name.size() + 1, 1));
    textSize_ += name.copy(copy, name.size());
    return {copy, name.size()};
  }

  void learnLiterals(const datum::Module& module) {
    for (size_t offset = 0; offset < module.symbolsSize;) {
      uint32_t size = 0;
      std::memcpy(&size, module.symbols + offset, sizeof size);
      learnLiteral({module.symbols + offset + sizeof size, size});
      offset += sizeof size + size;
    }
  }

  /// A literal cannot give way, since its value is in the code.
  void learnLiteral(std::string_view name) {
    const Value symbol = datum::symbolFor(name);
    const std::string_view* known = names_.find(symbol.bits);
    if (!known)
      names_.add(symbol.bits, name);
    else if (*known != name)
      abandon("the symbols " + std::string(*known) + " and " + std::string(name) +
              " have the same hash: rename one of them");
  }

  WordMap<std::string_view> names_;
  WordMap<Value> strings_;
  std::pmr::monotonic_buffer_resource text_;
  size_t moduleCount_ = 0;
  size_t textSize_ = 0;
  size_t grantedSize_ = size_t{1} << 20;
};

SymbolTable& symbolTable() {
  // NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a process has one Scheme machine.
  static SymbolTable* table = nullptr;
  if (!table) table = new SymbolTable;
  table->learnNewModules();
  return *table;
}

} // namespace

Value intern(std::string_view name) { return symbolTable().intern(name); }

std::string_view nameOf(Value symbol) { return symbolTable().nameOf(symbol); }

void countSymbolsAgainstLimit() { symbolTable().respectHeapLimit(); }

TREFOIL_ENTRY Value trefoilStringToSymbol(Value string) {
  const Characters name = expectString("string->symbol", string);
  SymbolTable& table = symbolTable();
  table.respectHeapLimit();
  if (name.isWide() || !name.isAscii()) return table.intern(toUtf8(string));
  return table.intern({reinterpret_cast<const char*>(string.bytes()), name.size()});
}

/// The library has checked the symbol.
TREFOIL_ENTRY Value trefoilSymbolToString(Value symbol) { return symbolTable().stringFor(symbol); }

} // namespace trefoil::runtime
