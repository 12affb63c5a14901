// All trampolines are the same few instructions, which find their data TRAMPOLINE_DISTANCE bytes further on.
// So a block of them is written once, and no page is ever writable and executable together.

#include "scheme/foreign/trampolines.h"

#include "scheme/control/assembly.h"
#include "scheme/control/program.h"
#include "scheme/memory/blocks.h"
#include "scheme/memory/heap.h"

#include <cstring>
#include <deque>
#include <sys/mman.h>
#include <unordered_map>

namespace trefoil::runtime {

void* trefoilCalledTrampoline;

namespace {

struct Trampoline {
  void (*next)();
  void* receiver;
  Value procedure;
  const ForeignType* type;

  char* code() { return reinterpret_cast<char*>(this) - TRAMPOLINE_DISTANCE; }
};
static_assert(sizeof(Trampoline) == TRAMPOLINE_SIZE);

constexpr size_t CountInBlock = TRAMPOLINE_DISTANCE / TRAMPOLINE_SIZE;

struct Trampolines {
  std::unordered_multimap<uint64_t, Trampoline*> byProcedure;
  /// Many wait here before one is used again, so that a stale one is likely to be found out.
  std::deque<Trampoline*> spare;
};

Trampolines& all() {
  static auto* const Instance = new Trampolines;
  return *Instance;
}

void addBlock() {
  constexpr size_t Size = TRAMPOLINE_DISTANCE;
  void* mapping = mmap(nullptr, 2 * Size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) abandon("the system has no more memory");
  auto* code = static_cast<char*>(mapping);
  for (size_t offset = 0; offset < Size; offset += TRAMPOLINE_SIZE) {
    std::memcpy(code + offset, trefoilTrampoline, TRAMPOLINE_SIZE);
    all().spare.push_front(reinterpret_cast<Trampoline*>(code + Size + offset));
  }
  __builtin___clear_cache(code, code + Size);
  if (mprotect(code, Size, PROT_READ | PROT_EXEC) != 0) abandon("the system allows no code for callbacks");
}

void release(Value procedure) {
  const auto [first, end] = all().byProcedure.equal_range(procedure.bits);
  for (auto entry = first; entry != end; ++entry) {
    entry->second->procedure = False;
    all().spare.push_back(entry->second);
  }
  all().byProcedure.erase(first, end);
}

} // namespace

void* trampolineFor(Value procedure, const ForeignType& type) {
  const auto [first, end] = all().byProcedure.equal_range(procedure.bits);
  for (auto entry = first; entry != end; ++entry)
    if (entry->second->type == &type) return entry->second->code();
  pin(procedure);
  if (first == end && heap.contains(procedure)) watch(procedure, release);
  if (all().spare.size() < CountInBlock) addBlock();
  Trampoline* trampoline = all().spare.front();
  all().spare.pop_front();
  *trampoline = {trefoilNoteTrampoline, type.receiver, procedure, &type};
  all().byProcedure.emplace(procedure.bits, trampoline);
  return trampoline->code();
}

Value calledProcedure() { return static_cast<Trampoline*>(trefoilCalledTrampoline)->procedure; }

} // namespace trefoil::runtime
