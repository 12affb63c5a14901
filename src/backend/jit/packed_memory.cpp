#include "backend/jit/packed_memory.h"

#include "support/address_space.h"

#include <llvm/ExecutionEngine/JITLink/JITLink.h>
#include <llvm/Support/Process.h>

#include <sys/mman.h>

namespace trefoil {
namespace {

namespace jitlink = llvm::jitlink;
using Manager = jitlink::JITLinkMemoryManager;

/// Each for code and for data, which must lie within 2 GiB of each other.
constexpr size_t GreatestAreaSize = size_t{512} << 20;

/// The linker works on copies, so the pages need to be writable only while those are moved in.
class Placement final : public Manager::InFlightAlloc {
public:
  char* add(char* address, size_t size, bool isCode) {
    return pieces_.emplace_back(Piece{address, std::vector<char>(size), isCode}).bytes.data();
  }

  void abandon(OnAbandonedFunction done) override { done(llvm::Error::success()); }

  void finalize(OnFinalizedFunction done) override {
    for (const Piece& piece : pieces_) {
      if (!protect(piece, PROT_READ | PROT_WRITE))
        return done(llvm::errorCodeToError(llvm::errnoAsErrorCode()));
      llvm::copy(piece.bytes, piece.address);
      if (piece.isCode && !protect(piece, PROT_READ | PROT_EXEC))
        return done(llvm::errorCodeToError(llvm::errnoAsErrorCode()));
    }
    done(Manager::FinalizedAlloc(llvm::orc::ExecutorAddr()));
  }

private:
  struct Piece {
    char* address;
    std::vector<char> bytes;
    bool isCode;
  };

  static bool protect(const Piece& piece, int protection) {
    const size_t offset =
        reinterpret_cast<uintptr_t>(piece.address) % llvm::sys::Process::getPageSizeEstimate();
    return mprotect(piece.address - offset, offset + piece.bytes.size(), protection) == 0;
  }

  std::vector<Piece> pieces_;
};

class PackedMemory final : public Manager {
public:
  ~PackedMemory() override {
    if (areas_ != MAP_FAILED) munmap(areas_, 2 * areaSize_);
  }

  void allocate(const jitlink::JITLinkDylib* /*program*/, jitlink::LinkGraph& graph,
                OnAllocatedFunction done) override {
    jitlink::BasicLayout layout(graph);
    auto placement = std::make_unique<Placement>();
    for (auto& [group, segment] : layout.segments()) {
      using llvm::BitmaskEnumDetail::operator&;
      const bool isCode = (group.getMemProt() & llvm::orc::MemProt::Write) == llvm::orc::MemProt::None;
      const size_t size = segment.ContentSize + segment.ZeroFillSize;
      const size_t offset = llvm::alignTo(used_[isCode], segment.Alignment);
      if (areas_ == MAP_FAILED || offset + size > areaSize_)
        return done(llvm::errorCodeToError(std::make_error_code(std::errc::not_enough_memory)));
      used_[isCode] = offset + size;
      char* address = static_cast<char*>(areas_) + isCode * areaSize_ + offset;
      segment.Addr = llvm::orc::ExecutorAddr::fromPtr(address);
      segment.WorkingMem = placement->add(address, size, isCode);
    }
    if (llvm::Error error = layout.apply()) return done(std::move(error));
    done(std::move(placement));
  }

  void deallocate(std::vector<FinalizedAlloc> allocations, OnDeallocatedFunction done) override {
    for (FinalizedAlloc& allocation : allocations) allocation.release();
    done(llvm::Error::success());
  }

private:
  size_t areaSize_ = affordableReservation(GreatestAreaSize, /*partsOfLimit=*/32);
  void* areas_ = mmap(nullptr, 2 * areaSize_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  size_t used_[2] = {};
};

} // namespace

std::unique_ptr<Manager> makePackedMemory() { return std::make_unique<PackedMemory>(); }

} // namespace trefoil
