#include "scheme/control/call_sites.h"

#include "scheme/control/assembly.h"
#include "scheme/control/call_records.h"

#include <utility>

namespace trefoil::runtime {

const char* CallChain::nextReturnAddress() {
  if (!record_) return nullptr;
  if (record_ == trefoilMachine.stackEnd) isOnRealStack_ = false;
  const FrameRecord* contents = record_;
  void* end = trefoilMachine.stackEnd;
  if (!isOnRealStack_) {
    while (link_ != False && Frames::of(link_).end() == reinterpret_cast<char*>(record_))
      link_ = Frames::of(link_).parent;
    if (link_ == False) return nullptr;
    contents = reinterpret_cast<FrameRecord*>(Frames::of(link_).copyOf(record_));
    end = Frames::of(link_).end();
  }
  record_ = checkedCaller(record_, contents->caller, end);
  if (contents->returnAddress == trefoilReturnsToSite)
    walkedSite_ = *reinterpret_cast<const datum::plan::Site* const*>(contents + 1);
  return contents->returnAddress;
}

Place CallChain::takeWalkedSite() {
  const datum::plan::Site& site = *std::exchange(walkedSite_, walkedSite_->caller);
  return {site.procedure, site.file, site.line, site.column};
}

Place CallChain::takeCompiledSite() {
  const datum::Site& site = module_->sites[site_];
  site_ = site.caller;
  return {.procedure = module_->text + site.procedure,
          .file = site.file == 0 ? "" : module_->text + site.file,
          .line = site.line,
          .column = site.column,
          .isInControlLibrary = module_ == trefoilControlModule};
}

std::optional<Place> CallChain::next() {
  while (site_ == 0 && !walkedSite_) {
    const char* address = nextReturnAddress();
    if (!address) return std::nullopt;
    blamesCaller_ |= address == trefoilBlamesCaller;
    hasCalledRaise_ |= blamesCaller_ || address == trefoilHasRaised;
    if (address != std::exchange(lastAddress_, address)) {
      const datum::CallRecord* call = findCall(address);
      module_ = call ? moduleOf(*call) : nullptr;
      lastSite_ = module_ ? call->site : 0;
    }
    site_ = lastSite_;
  }
  Place place = walkedSite_ ? takeWalkedSite() : takeCompiledSite();
  place.hasCalledRaise = std::exchange(hasCalledRaise_, false);
  place.blamesCaller = std::exchange(blamesCaller_, false);
  return place;
}

std::string_view currentLibraryProcedure() {
  std::string_view name;
  for (CallChain chain; const std::optional<Place> place = chain.next();) {
    // After a tail call from the program's thunk, the next frame is that of dynamic-wind or the like.
    if (!place->isInLibrary() || ((place->isInControlLibrary || place->callsBack()) && !name.empty())) break;
    if (*place->procedure) name = place->procedure;
  }
  return name;
}

} // namespace trefoil::runtime
