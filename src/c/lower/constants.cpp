#include "c/lower/constants.h"

#include "c/lower/function_lowering.h"

#include <llvm/ADT/SmallVectorExtras.h>

#include <map>

namespace trefoil::c {
namespace {

using Entry = InitializerList::Entry;

/// A longer stretch of missing elements is written as one run of zeros.
constexpr uint64_t MaxFilledGap = 64;

/// LLVM looks each constant up in a table when it is made. So the rows of a long array of aggregates get none
/// of their own: this many are laid out together, as bytes with addresses between them.
constexpr uint64_t RowsPerGroup = 256;

/// Lines up constants at given offsets, with zeros between them.
class Layout {
public:
  explicit Layout(ModuleLowering& lowering, bool joinsNumbers = false)
      : lowering_(lowering), joinsNumbers_(joinsNumbers) {}

  /// Whether neighbouring numbers become one array of bytes.
  bool joinsNumbers() const { return joinsNumbers_; }

  void add(uint64_t offset, llvm::Constant* value) {
    padTo(offset);
    flushBytes();
    pieces_.push_back(value);
    size_ += lowering_.module.getDataLayout().getTypeAllocSize(value->getType());
  }

  void addBits(uint64_t offset, uint64_t bits, uint64_t size) {
    if (!joinsNumbers_)
      return add(offset, lowering_.integer(llvm::Type::getIntNTy(lowering_.context, 8 * size), bits));
    padTo(offset);
    char bytes[sizeof bits];
    llvm::support::endian::write64le(bytes, bits);
    bytes_.append(bytes, bytes + size);
    size_ += size;
  }

  llvm::Constant* finish(uint64_t size) {
    padTo(size);
    flushBytes();
    return pieces_.size() == 1 ? pieces_[0]
                               : llvm::ConstantStruct::getAnon(lowering_.context, pieces_, /*Packed=*/true);
  }

private:
  void padTo(uint64_t offset) {
    if (offset <= size_) return;
    const uint64_t gap = offset - std::exchange(size_, offset);
    if (joinsNumbers_ && gap <= MaxFilledGap) return bytes_.append(gap, 0);
    flushBytes();
    pieces_.push_back(llvm::ConstantAggregateZero::get(
        llvm::ArrayType::get(llvm::Type::getInt8Ty(lowering_.context), gap)));
  }

  void flushBytes() {
    if (bytes_.empty()) return;
    pieces_.push_back(llvm::ConstantDataArray::getString(lowering_.context, bytes_, /*AddNull=*/false));
    bytes_.clear();
  }

  ModuleLowering& lowering_;
  bool joinsNumbers_;
  llvm::SmallVector<llvm::Constant*, 16> pieces_;
  llvm::SmallString<64> bytes_; ///< After the last piece.
  uint64_t size_ = 0;
};

llvm::Constant* lowerBase(ModuleLowering& lowering, const Expr& base) {
  if (const auto* string = as<StringExpr>(&base)) return lowering.addressOf(*string);
  if (const auto* label = as<LabelAddressExpr>(&base))
    return addressOfLabel(*lowering.currentFunction, *label->label);
  return lowering.addressOf(*symbolOf(base));
}

llvm::Constant* lowerAddress(ModuleLowering& lowering, const AddressConstant& address, llvm::Type* type) {
  llvm::Type* word = llvm::Type::getInt64Ty(lowering.context);
  llvm::Constant* result = lowerBase(lowering, *address.base);
  if (address.offset != 0)
    result = llvm::ConstantExpr::getGetElementPtr(llvm::Type::getInt8Ty(lowering.context), result,
                                                  llvm::ConstantInt::getSigned(word, address.offset));
  if (type->isPointerTy() && !address.minusLabel) return result;
  result = llvm::ConstantExpr::getPtrToInt(result, word);
  if (address.minusLabel)
    result = llvm::ConstantExpr::getSub(
        result, llvm::ConstantExpr::getPtrToInt(lowerBase(lowering, *address.minusLabel), word));
  return type->isPointerTy() ? llvm::ConstantExpr::getIntToPtr(result, type)
                             : llvm::ConstantExpr::getTruncOrBitCast(result, type);
}

llvm::Constant* lowerString(ModuleLowering& lowering, const StringExpr& string) {
  const uint64_t unitSize = string.type->element->size();
  const uint64_t textLength = string.bytes.size() / unitSize;
  const uint64_t length =
      string.type->length <= textLength + MaxFilledGap ? string.type->length : textLength + 1;
  llvm::SmallString<128> bytes(string.bytes);
  bytes.resize(length * unitSize);
  llvm::Constant* text =
      llvm::ConstantDataArray::getRaw(bytes, length, lowering.types.memoryType(string.type->element));
  if (length == string.type->length) return text;
  Layout layout(lowering);
  layout.add(0, text);
  return layout.finish(string.type->size());
}

bool isSmallNumber(QualType type) { return type->isArithmetic() && type->size() <= sizeof(uint64_t); }

/// The bits of such a number, unless it is really an address.
std::optional<uint64_t> bitsOf(const Expr& number) {
  if (const auto* integer = as<IntegerExpr>(&number)) return integer->value;
  if (const auto* real = as<FloatingExpr>(&number)) return real->bits[0];
  const std::optional<Constant> value = evaluate(number);
  if (const auto* integer = value ? std::get_if<llvm::APSInt>(&*value) : nullptr)
    return integer->extOrTrunc(64).getZExtValue();
  if (const auto* real = value ? std::get_if<llvm::APFloat>(&*value) : nullptr)
    return real->bitcastToAPInt().getZExtValue();
  return std::nullopt;
}

/// Tables of numbers can be huge, so they skip the making of a constant for each element.
llvm::Constant* lowerNumbers(llvm::ArrayRef<Entry> run, uint64_t first, uint64_t length, uint64_t size,
                             llvm::Type* type) {
  std::string bytes(length * size + sizeof(uint64_t), 0);
  for (const auto& [index, value] : run) {
    const std::optional<uint64_t> bits = bitsOf(*value);
    if (!bits) return nullptr;
    llvm::support::endian::write64le(&bytes[(index - first) * size], *bits & llvm::maxUIntN(size * 8));
  }
  return llvm::ConstantDataArray::getRaw(llvm::StringRef(bytes).take_front(length * size), length, type);
}

void addValue(ModuleLowering& lowering, Layout& layout, uint64_t offset, const Expr& value);

void addMembers(ModuleLowering& lowering, Layout& layout, uint64_t start, const InitializerList& list) {
  std::map<uint64_t, uint8_t> bitFieldBytes;
  const auto flushBitFields = [&] {
    if (bitFieldBytes.empty()) return;
    for (const auto& [offset, byte] : bitFieldBytes) layout.addBits(start + offset, byte, 1);
    bitFieldBytes.clear();
  };
  for (const auto& [index, value] : list.entries) {
    const Field& field = list.type->tag->fields[index];
    if (!field.isBitField) {
      flushBitFields();
      addValue(lowering, layout, start + field.offset, *value);
    } else if (const std::optional<llvm::APSInt> bits = evaluateInteger(*value)) {
      for (unsigned i = 0; i < field.width; ++i)
        bitFieldBytes[field.offset + (field.firstBit + i) / 8] |= (*bits)[i] << (field.firstBit + i) % 8;
    }
  }
  flushBitFields();
}

void addValue(ModuleLowering& lowering, Layout& layout, uint64_t offset, const Expr& value) {
  if (layout.joinsNumbers()) {
    if (const std::optional<uint64_t> bits = isSmallNumber(value.type) ? bitsOf(value) : std::nullopt)
      return layout.addBits(offset, *bits, value.type->size());
    const auto* list = as<InitializerList>(&value);
    if (list && list->type->isRecord()) return addMembers(lowering, layout, offset, *list);
    if (list && list->type->isArray() && list->type->length < RowsPerGroup) {
      for (const auto& [index, element] : list->entries)
        addValue(lowering, layout, offset + index * list->type->element->size(), *element);
      return;
    }
  }
  layout.add(offset, lowerConstant(lowering, value));
}

/// Whether the rows are many, and not copies of one value that a range has made.
bool isLongTable(const InitializerList& list) {
  const llvm::ArrayRef<Entry> rows = list.entries;
  return list.type->element->isAggregate() && rows.size() >= RowsPerGroup &&
         rows[rows.size() / 2].value != rows[rows.size() / 2 + 1].value;
}

llvm::Constant* lowerLongTable(ModuleLowering& lowering, const InitializerList& list) {
  const uint64_t rowSize = list.type->element->size();
  Layout whole(lowering);
  for (llvm::ArrayRef<Entry> rest = list.entries; !rest.empty();) {
    const llvm::ArrayRef<Entry> rows = rest.take_front(RowsPerGroup);
    rest = rest.drop_front(rows.size());
    const uint64_t first = rows.front().index;
    Layout group(lowering, /*joinsNumbers=*/true);
    for (const auto& [index, row] : rows) addValue(lowering, group, (index - first) * rowSize, *row);
    whole.add(first * rowSize, group.finish((rows.back().index + 1 - first) * rowSize));
  }
  return whole.finish(list.type->size());
}

/// Elements `first` up to `first + length`.
llvm::Constant* lowerRun(ModuleLowering& lowering, QualType element, llvm::ArrayRef<Entry> run,
                         uint64_t first, uint64_t length) {
  if (isSmallNumber(element))
    if (llvm::Constant* numbers =
            lowerNumbers(run, first, length, element->size(), lowering.types.memoryType(element)))
      return numbers;

  std::vector<llvm::Constant*> values(length);
  for (const Entry& entry : run)
    values[entry.index - first] = &entry != run.begin() && entry.value == (&entry)[-1].value
                                      ? values[(&entry)[-1].index - first]
                                      : lowerConstant(lowering, *entry.value);
  llvm::Type* type = values[run[0].index - first]->getType();
  std::ranges::replace(values, nullptr, llvm::Constant::getNullValue(type));
  if (llvm::all_of(values, [&](const llvm::Constant* value) { return value->getType() == type; }))
    return llvm::ConstantArray::get(llvm::ArrayType::get(type, length), values);
  return llvm::ConstantStruct::getAnon(values, /*Packed=*/true);
}

llvm::Constant* lowerArray(ModuleLowering& lowering, const InitializerList& list) {
  if (isLongTable(list)) return lowerLongTable(lowering, list);
  const QualType element = list.type->element;
  Layout layout(lowering);
  for (llvm::ArrayRef<Entry> rest = list.entries; !rest.empty();) {
    size_t count = 1;
    while (count < rest.size() && rest[count].index - rest[count - 1].index <= MaxFilledGap) ++count;
    const uint64_t first =
        rest.size() == list.entries.size() && rest[0].index <= MaxFilledGap ? 0 : rest[0].index;
    const uint64_t last = rest[count - 1].index;
    const uint64_t end =
        count == rest.size() && list.type->length - last <= MaxFilledGap ? list.type->length : last + 1;
    layout.add(first * element->size(),
               lowerRun(lowering, element, rest.take_front(count), first, end - first));
    rest = rest.drop_front(count);
  }
  return layout.finish(list.type->size());
}

llvm::Constant* lowerRecord(ModuleLowering& lowering, const InitializerList& list) {
  Layout layout(lowering);
  addMembers(lowering, layout, 0, list);
  return layout.finish(list.type->size());
}

/// An integer that does not fill its bytes is extended to do so.
llvm::Constant* lowerPaddedInteger(ModuleLowering& lowering, const llvm::APSInt& value, QualType type) {
  const llvm::APInt bits = value.extOrTrunc(type->size() * 8);
  if (lowering.types.memoryType(type)->isIntegerTy()) return llvm::ConstantInt::get(lowering.context, bits);
  return llvm::ConstantDataArray::get(lowering.context,
                                      llvm::ArrayRef(bits.getRawData(), bits.getNumWords()));
}

} // namespace

llvm::Constant* lowerConstant(ModuleLowering& lowering, const Constant& value, QualType type) {
  if (const auto* real = std::get_if<llvm::APFloat>(&value))
    return llvm::ConstantFP::get(lowering.context, *real);
  llvm::Type* lowered = lowering.types.valueType(type);
  if (const auto* lanes = std::get_if<Lanes>(&value)) {
    const auto parts = llvm::map_to_vector(
        lanes->values, [&](const Constant& lane) { return lowerConstant(lowering, lane, type->element); });
    return type->isVector() ? llvm::ConstantVector::get(parts) : llvm::ConstantStruct::getAnon(parts);
  }
  if (const auto* address = std::get_if<AddressConstant>(&value))
    return lowerAddress(lowering, *address, lowered);
  return llvm::Constant::getIntegerValue(lowered, std::get<llvm::APSInt>(value));
}

llvm::Constant* lowerConstant(ModuleLowering& lowering, const Expr& initializer) {
  if (const StringExpr* string = decayedString(initializer)) return lowering.addressOf(*string);
  const QualType type = initializer.type;
  if (type->isValue()) {
    const Constant value = evaluate(initializer).value();
    const auto* integer = type->isBool() || type->isBitInt() ? std::get_if<llvm::APSInt>(&value) : nullptr;
    return integer ? lowerPaddedInteger(lowering, *integer, type) : lowerConstant(lowering, value, type);
  }
  if (type->isAtomic()) {
    Layout layout(lowering);
    layout.add(0, lowerConstant(lowering, *operandOf(initializer)));
    return layout.finish(type->size());
  }
  const Expr* source = aggregateSource(initializer);
  if (const auto* string = as<StringExpr>(source)) return lowerString(lowering, *string);
  const InitializerList& list = *as<InitializerList>(source);
  return list.type->isArray() ? lowerArray(lowering, list) : lowerRecord(lowering, list);
}

} // namespace trefoil::c
