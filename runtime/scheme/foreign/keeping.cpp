// What memory keeps alive by pointing into it.

#include "scheme/foreign/pointers.h"
#include "scheme/memory/heap.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>
#include <vector>

namespace trefoil::runtime {
namespace {

using datum::WordSize;

/// Storage of up to so many words is looked through at each store, which also finds what C has copied.
constexpr size_t FewWords = 64;

/// For the places that have no keeper.
struct LooseRoots {
  std::map<const char*, Value*> byAddress;
  std::vector<Value*> spare;

  auto within(Value storage) {
    const char* start = spotOf(storage).address;
    return std::ranges::subrange(byAddress.lower_bound(start),
                                 byAddress.lower_bound(start + storage.length()));
  }
};

LooseRoots& looseRoots() {
  static auto* const Instance = new LooseRoots;
  return *Instance;
}

void dropRootsWithin(Value storage) {
  const auto entries = looseRoots().within(storage);
  for (const auto& [address, root] : entries) giveBackRoot(root);
  looseRoots().byAddress.erase(entries.begin(), entries.end());
}

void keepByRoot(const Spot& spot, Value object) {
  pin(spot.storage);
  if (spot.storage != False && looseRoots().within(spot.storage).empty())
    watch(spot.storage, dropRootsWithin);
  Value*& root = looseRoots().byAddress[spot.address];
  if (!root) root = takeRoot();
  *root = object;
}

char* addressAt(const char* word) {
  char* address = nullptr;
  std::memcpy(static_cast<void*>(&address), word, sizeof address);
  return address;
}

bool covers(Value holder, char* address) {
  const Spot spot = spotWithin(holder, address);
  return address && (spot.storage != False || spot.keeper.isPointer());
}

char* startOf(Value holder) {
  const Spot spot = spotOf(holder);
  return spot.storage == False ? spot.address : spotOf(spot.storage).address;
}

/// Gives each word of the storage that one of the kept objects which it now points into.
void sortOut(Value storage, Value objects) {
  std::vector<Value> all;
  for (size_t index = 0; index < objects.length(); ++index)
    if (objects.field(index) != False) all.push_back(objects.field(index));
  std::ranges::sort(all, {}, startOf);
  for (size_t index = 0; index < storage.length() / WordSize; ++index) {
    char* address = addressAt(spotOf(storage).address + index * WordSize);
    const auto after = std::ranges::upper_bound(all, address, {}, startOf);
    store(objects.field(index), after != all.begin() && covers(after[-1], address) ? after[-1] : False);
  }
}

/// The holder, or the object that it keeps, in which the address lies. False if there is none.
Value findOwner(Value holder, char* address) {
  if (holder.isPair()) {
    Value owner = False;
    for (; holder.isPair() && owner == False; holder = holder.cdr()) owner = findOwner(holder.car(), address);
    return owner;
  }
  if (covers(holder, address)) return holder;
  const Value keeper = spotOf(holder).keeper;
  if (!keeper.isPair() || keeper.car() == False) return False;
  for (size_t index = 0; index < keeper.car().length(); ++index)
    if (covers(keeper.car().field(index), address)) return keeper.car().field(index);
  return False;
}

} // namespace

Value* takeRoot() {
  std::vector<Value*>& spare = looseRoots().spare;
  if (spare.empty()) return makeRoot(False);
  Value* root = spare.back();
  spare.pop_back();
  return root;
}

void giveBackRoot(Value* root) {
  *root = False;
  looseRoots().spare.push_back(root);
}

void Spot::keep(Value object) const {
  if (object == kept()) return;
  if (!keeper.isPair()) return keepByRoot(*this, object);
  if (keeper.car() == False) {
    const Value objects = makeVector(storage.length() / WordSize + 1, False);
    store(keeper.car(), objects);
  }
  if (offset() % WordSize != 0) store(keeper.cdr(), True);
  store(keeper.car().field(offset() / WordSize), object);
}

Value Spot::kept() const {
  if (keeper.isPair()) return keeper.car() == False ? False : keeper.car().field(offset() / WordSize);
  const auto found = looseRoots().byAddress.find(address);
  return found == looseRoots().byAddress.end() ? False : *found->second;
}

void Spot::catchUp() const {
  if (!keeper.isPair() || keeper.car() == False || keeper.cdr() == True || !hasRoom(WordSize)) return;
  if (storage.length() <= FewWords * WordSize || (kept() != False && !covers(kept(), addressAt(address))))
    sortOut(storage, keeper.car());
}

Value shareStorage(Value result, Value holder) {
  if (!result.is(TrefoilCPointerType) || result.field(Pointer::Storage) != False) return result;
  char* address = spotOf(result).address;
  const Value owner = findOwner(holder, address);
  return owner == False ? result : Pointer::make(Pointer(result).type(), spotWithin(owner, address));
}

void shareWithFields(Value record, Value holder) {
  for (size_t offset = 0; offset + WordSize <= Pointer(record).type().size; offset += WordSize) {
    const Spot word = spotOf(record) + static_cast<ptrdiff_t>(offset);
    if (const Value owner = findOwner(holder, addressAt(word.address)); owner != False) {
      pin(owner);
      word.keep(owner);
    }
  }
}

} // namespace trefoil::runtime
