#include "scheme/lower/statics.h"

#include "datum/machine.h"
#include "scheme/lower/sites.h"

namespace trefoil::scheme {

using datum::Header;
using datum::Kind;
using datum::Tag;
using llvm::ConstantStruct;

void exportAs(llvm::GlobalValue& definition, const llvm::Twine& symbol) {
  definition.setName(symbol);
  definition.setLinkage(llvm::GlobalValue::ExternalLinkage);
  definition.setDSOLocal(true);
}

Statics::Statics(llvm::Module& module, llvm::StringRef unit)
    : module_(module), context_(module.getContext()), wordType_(llvm::Type::getInt64Ty(context_)),
      unit_(unit), slotArray_(define("scheme.variables", integer(0), false)),
      imageArray_(define("scheme.constants", integer(0), false)),
      image_([this](llvm::StringRef name) { return symbol(name); }) {}

llvm::GlobalVariable* Statics::define(const llvm::Twine& name, llvm::Constant* contents, bool isConstant) {
  auto* global = new llvm::GlobalVariable(module_, contents->getType(), isConstant,
                                          llvm::GlobalValue::PrivateLinkage, contents, name);
  global->setAlignment(llvm::Align(datum::WordSize));
  return global;
}

llvm::GlobalVariable* Statics::external(const llvm::Twine& name) {
  llvm::GlobalVariable* global = module_.getOrInsertGlobal(name.str(), llvm::ArrayType::get(wordType_, 0));
  global->setAlignment(llvm::Align(datum::WordSize));
  return global;
}

void Statics::use(llvm::StringRef unit) {
  if (unit != unit_) units_.insert(unit);
}

llvm::GlobalVariable* Statics::imported(const Variable& variable) {
  use(variable.exported->unit);
  return external(variable.exported->symbol);
}

llvm::Constant* Statics::offsetBy(llvm::Constant* address, uint64_t bytes) const {
  return llvm::ConstantExpr::getGetElementPtr(llvm::Type::getInt8Ty(context_), address, integer(bytes));
}

llvm::Constant* Statics::tagged(llvm::Constant* address, Tag tag) const {
  return llvm::ConstantExpr::getPtrToInt(offsetBy(address, static_cast<uint64_t>(tag)), wordType_);
}

llvm::Constant* Statics::arrayOf(llvm::ArrayRef<datum::Value> words) const {
  return llvm::ConstantDataArray::getRaw(
      {reinterpret_cast<const char*>(words.data()), words.size() * datum::WordSize}, words.size(), wordType_);
}

llvm::Constant* Statics::wordOf(const cps::Value& value) {
  using enum cps::Value::Kind;
  switch (value.kind) {
  case Word:
    return integer(value.type == cps::type::Symbol && value.name.data() ? symbol(value.name).bits
                                                                        : value.bits);
  case Flonum: return flonum(value.flonum());
  case Datum: return literal(*value.datum);
  case Import: return tagged(imported(*value.variable), Tag::Procedure);
  case RecordType: return tagged(value.record ? recordType(value) : imported(*value.variable), Tag::Object);
  case External:
    return tagged(external(value.name), value.type == cps::type::Procedure ? Tag::Procedure : Tag::Object);
  default: llvm_unreachable("not a constant");
  }
}

llvm::Constant* Statics::placeOf(const cps::Value& value) {
  const Variable* variable = value.variable;
  if (variable && variable->storage == Variable::Storage::Imported) return imported(*variable);
  if (variable && variable->storage == Variable::Storage::Live)
    return llvm::ConstantExpr::getIntToPtr(integer(variable->address),
                                           llvm::PointerType::getUnqual(context_));
  if (llvm::Constant* known = made_.lookup(&value)) return known;
  if (!variable)
    return made_[&value] =
               offsetBy(imageArray_, image_.addLooseWord(image_.add(*value.datum)) * datum::WordSize);
  llvm::Constant* place = made_[&value] = offsetBy(slotArray_, slots_.size() * datum::WordSize);
  slots_.push_back(value.datum ? literal(*value.datum) : integer(datum::Unassigned.bits));
  if (variable->exported)
    exportAs(
        *llvm::GlobalAlias::create(wordType_, 0, llvm::GlobalValue::ExternalLinkage, "", place, &module_),
        variable->exported->symbol);
  return place;
}

llvm::Constant* Statics::staticProcedure(const cps::Procedure& procedure, llvm::Function* code) {
  llvm::Constant*& word = made_[&procedure];
  if (word) return word;
  llvm::GlobalVariable* global =
      define("procedure." + procedure.self->name,
             ConstantStruct::getAnon({integer(Header::of(Kind::Procedure, 1).bits), code}));
  if (procedure.exported) exportAs(*global, procedure.exported->symbol);
  return word = tagged(global, Tag::Procedure);
}

llvm::Constant* Statics::recordType(const cps::Value& value) {
  const RecordTypeExpression& record = *value.record;
  llvm::Constant*& made = made_[&record];
  if (made) return made;
  const Header header = Header::of(Kind::RecordType, record.fieldCount());
  llvm::GlobalVariable* global = define(
      "type." + value.name,
      ConstantStruct::getAnon({integer(header.bits),
                               define("names", llvm::ConstantDataArray::getString(context_, record.names())),
                               integer(record.fields.size())}));
  global->setAlignment(llvm::Align(alignof(datum::RecordType)));
  if (value.variable) exportAs(*global, value.variable->exported->symbol);
  return made = global;
}

datum::Value Statics::symbol(llvm::StringRef name) {
  symbols_.insert(name);
  return datum::symbolFor(name);
}

llvm::Constant* Statics::flonum(double number) {
  if (const auto immediate = datum::Value::immediateFlonum(number); immediate.isImmediateFlonum())
    return integer(immediate.bits);
  llvm::Constant*& made = made_[integer(std::bit_cast<uint64_t>(number))];
  return made ? made : made = tagged(leaf(FlonumSyntax{FlonumSyntax::SyntaxOf({}), number}), Tag::Object);
}

/// By itself and not in the image, so that the linker drops it with the code that uses it.
llvm::GlobalVariable* Statics::leaf(const Syntax& datum) {
  std::vector<datum::Value> words;
  appendLeaf(datum, words);
  return define("literal", arrayOf(words), !llvm::isa<BytevectorSyntax>(datum));
}

llvm::Constant* Statics::literal(const Syntax& datum) {
  if (const auto* number = llvm::dyn_cast<FlonumSyntax>(&datum)) return flonum(number->value);
  if (llvm::isa<StringSyntax, BytevectorSyntax>(datum)) {
    llvm::Constant*& made = made_[&datum];
    return made ? made : made = tagged(loneLeaves_.emplace_back(&datum, leaf(datum)).second, Tag::Object);
  }
  const datum::Value word = image_.add(datum);
  if (!datum::isRelative(word)) return integer(word.bits);
  return llvm::ConstantExpr::getPtrToInt(offsetBy(imageArray_, word.bits - datum::RelativeBit), wordType_);
}

llvm::GlobalVariable* Statics::describeModule(llvm::Constant* body, SiteTable& sites) {
  auto* pointerType = llvm::PointerType::getUnqual(context_);
  const auto rowOf = [](llvm::Type* type, llvm::ArrayRef<llvm::Constant*> elements) {
    return llvm::ConstantArray::get(llvm::ArrayType::get(type, elements.size()), elements);
  };
  const auto bound = [&](llvm::StringRef side) {
    llvm::GlobalVariable* global = external(side + datum::CallRecord::SectionName);
    global->setLinkage(llvm::GlobalValue::ExternalWeakLinkage);
    global->setVisibility(llvm::GlobalValue::HiddenVisibility);
    return global;
  };
  const size_t constantWordCount = image_.valueCount();
  slotArray_->replaceInitializer(rowOf(wordType_, slots_));
  // A literal that is also part of a list must be one object.
  for (const auto& [datum, global] : loneLeaves_)
    if (const std::optional<uint64_t> offset = image_.offsetOfLeaf(*datum)) {
      global->replaceAllUsesWith(offsetBy(imageArray_, *offset));
      global->eraseFromParent();
    }
  imageArray_->replaceInitializer(arrayOf(image_.finish()));
  std::vector<llvm::Constant*> units;
  for (const llvm::StringRef unit : units_) units.push_back(external(unit + ":"));
  units.push_back(llvm::ConstantPointerNull::get(pointerType));
  std::string symbols;
  for (const llvm::StringRef name : symbols_) {
    const auto length = std::bit_cast<std::array<char, 4>>(static_cast<uint32_t>(name.size()));
    symbols.append(length.begin(), length.end()).append(name);
  }

  llvm::Constant* const fields[] = {
      integer(sites.moduleId()),
      body,
      define("scheme.units", rowOf(pointerType, units)),
      slotArray_,
      integer(slots_.size()),
      imageArray_,
      integer(constantWordCount),
      define("scheme.symbols", llvm::ConstantDataArray::getString(context_, symbols, false)),
      integer(symbols.size()),
      define("scheme.text", sites.text()),
      define("scheme.sites", sites.table()),
      bound("__start_"),
      bound("__stop_"),
      integer(0),
  };
  static_assert(sizeof(fields) == sizeof(datum::Module));
  return define("scheme.module", ConstantStruct::getAnon(fields), false);
}

} // namespace trefoil::scheme
