#include "c/lower/constants.h"

#include "c/lower/function_lowering.h"

#include <llvm/ADT/SmallVectorExtras.h>

#include <map>

namespace trefoil::c {
namespace {

using Entry = InitializerList::Entry;

/// A longer stretch of missing elements is written as one run of zeros.
constexpr uint64_t MaxFilledGap = 64;

/// Lines up constants at given offsets, with zeros between them.
class Layout {
public:
  explicit Layout(ModuleLowering& lowering) : lowering_(lowering) {}

  void add(uint64_t offset, llvm::Constant* value) {
    padTo(offset);
    pieces_.push_back(value);
    size_ += lowering_.module.getDataLayout().getTypeAllocSize(value->getType());
  }

  llvm::Constant* finish(uint64_t size) {
    padTo(size);
    return pieces_.size() == 1 ? pieces_[0]
                               : llvm::ConstantStruct::getAnon(lowering_.context, pieces_, /*Packed=*/true);
  }

private:
  void padTo(uint64_t offset) {
    if (offset <= size_) return;
    pieces_.push_back(llvm::ConstantAggregateZero::get(
        llvm::ArrayType::get(llvm::Type::getInt8Ty(lowering_.context), offset - size_)));
    size_ = offset;
  }

  ModuleLowering& lowering_;
  llvm::SmallVector<llvm::Constant*, 16> pieces_;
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
  llvm::Constant* result = llvm::ConstantExpr::getGetElementPtr(
      llvm::Type::getInt8Ty(lowering.context), lowerBase(lowering, *address.base),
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
  Layout layout(lowering);
  layout.add(0,
             llvm::ConstantDataArray::getRaw(bytes, length, lowering.types.memoryType(string.type->element)));
  return layout.finish(string.type->size());
}

/// The bits of a number of at most 8 bytes, unless it is really an address.
std::optional<uint64_t> bitsOf(const Expr& number) {
  if (const auto* integer = as<IntegerExpr>(&number)) return integer->value;
  const std::optional<Constant> value = evaluate(number);
  if (const auto* integer = value ? std::get_if<llvm::APSInt>(&*value) : nullptr)
    return integer->getZExtValue();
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

/// Elements `first` up to `first + length`.
llvm::Constant* lowerRun(ModuleLowering& lowering, QualType element, llvm::ArrayRef<Entry> run,
                         uint64_t first, uint64_t length) {
  if (element->isArithmetic() && element->size() <= sizeof(uint64_t))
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
  std::map<uint64_t, uint8_t> bitFieldBytes;
  const auto flushBitFields = [&] {
    for (const auto& [offset, byte] : std::exchange(bitFieldBytes, {}))
      layout.add(offset, llvm::ConstantInt::get(llvm::Type::getInt8Ty(lowering.context), byte));
  };
  for (const auto& [index, value] : list.entries) {
    const Field& field = list.type->tag->fields[index];
    if (!field.isBitField) {
      flushBitFields();
      layout.add(field.offset, lowerConstant(lowering, *value));
    } else if (const std::optional<llvm::APSInt> bits = evaluateInteger(*value)) {
      for (unsigned i = 0; i < field.width; ++i)
        bitFieldBytes[field.offset + (field.firstBit + i) / 8] |= (*bits)[i] << (field.firstBit + i) % 8;
    }
  }
  flushBitFields();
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
