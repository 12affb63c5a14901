// A changed byte seldom leaves a program that parses. So most mutations here put one part of a program in the
// place of another of its kind: a word, a run of operator signs, a bracketed group or a line.

#include <llvm/ADT/StringExtras.h>

#include <random>

namespace trefoil::fuzz {
namespace {

using Random = std::minstd_rand;
constexpr llvm::StringRef Openers = "([{", Closers = ")]}", Signs = "+-*/%<>=!&|^~";
constexpr llvm::StringRef EdgeNumbers = "0 1 64 65 128 255 2147483647 4294967296 1152921504606846975 "
                                        "9223372036854775807 18446744073709551615 1e308 ";

bool isInWord(char byte) { return llvm::isAlnum(byte) || byte == '_'; }
bool isSign(char byte) { return Signs.contains(byte); }

llvm::StringRef runAround(llvm::StringRef text, size_t index, bool (*belongs)(char)) {
  while (index != 0 && belongs(text[index - 1])) --index;
  return text.substr(index).take_while(belongs);
}

llvm::StringRef groupAtStart(llvm::StringRef text) {
  int depth = 0;
  for (size_t index = 0; index < text.size(); ++index) {
    depth += int{Openers.contains(text[index])} - int{Closers.contains(text[index])};
    if (depth == 0) return text.take_front(index + 1);
  }
  return text;
}

enum class Kind : uint8_t { Word, Operator, Group, Line, Count };

/// Empty, and at the end of the text, if there is none after the place that was drawn.
llvm::StringRef pickPart(llvm::StringRef text, Kind kind, Random& random) {
  const size_t from = random() % (text.size() + 1);
  const auto next = [&](bool (*test)(char)) { return std::min(text.find_if(test, from), text.size()); };
  switch (kind) {
  case Kind::Word: return runAround(text, next(isInWord), isInWord);
  case Kind::Operator: return runAround(text, next(isSign), isSign);
  case Kind::Group: return groupAtStart(text.substr(text.find_first_of(Openers, from)));
  default: return runAround(text, from, [](char byte) { return byte != '\n'; });
  }
}

/// The last byte of an input is its options. Returns the size of the result, or 0 if that does not fit.
size_t graft(llvm::StringRef input, llvm::StringRef donor, llvm::MutableArrayRef<uint8_t> out,
             Random& random) {
  if (input.empty() || donor.empty()) return 0;
  const auto pickKind = [&] { return static_cast<Kind>(random() % static_cast<unsigned>(Kind::Count)); };
  const Kind kind = pickKind();
  const llvm::StringRef old = pickPart(input.drop_back(), kind, random);
  const bool isNumber = !old.empty() && llvm::isDigit(old.front());
  if (isNumber && random() % 4 == 0) donor = EdgeNumbers;
  std::string result = input.str();
  result.replace(old.data() - input.data(), random() % 8 == 0 ? 0 : old.size(),
                 pickPart(donor.drop_back(), random() % 4 == 0 ? pickKind() : kind, random));
  if (random() % 4 == 0) result.back() = static_cast<char>(random());
  if (result.size() > out.size()) return 0;
  llvm::copy(result, out.begin());
  return result.size();
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer fixes these names.
extern "C" {
size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t maxSize);

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize, unsigned seed) {
  Random random(seed);
  const llvm::StringRef input = llvm::toStringRef(llvm::ArrayRef(data, size));
  const size_t newSize = random() % 3 == 0 ? 0 : graft(input, input, {data, maxSize}, random);
  return newSize != 0 ? newSize : LLVMFuzzerMutate(data, size, maxSize);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t* input, size_t size, const uint8_t* donor, size_t donorSize,
                                 uint8_t* out, size_t maxSize, unsigned seed) {
  Random random(seed);
  return graft(llvm::toStringRef(llvm::ArrayRef(input, size)),
               llvm::toStringRef(llvm::ArrayRef(donor, donorSize)), {out, maxSize}, random);
}
}
// NOLINTEND(readability-identifier-naming)

} // namespace trefoil::fuzz
