#include "scheme/lower/sites.h"

#include "datum/machine.h"
#include "scheme/tree/places.h"
#include "target/call_entry.h"

#include <llvm/IR/Constants.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/xxhash.h>

namespace trefoil::scheme {

SiteTable::SiteTable(llvm::LLVMContext& context, SourceManager& sources, llvm::StringRef moduleName)
    : context_(context), sources_(sources), moduleId_(llvm::xxh3_64bits(moduleName)) {
  offsetOf("");
  table_.resize(std::tuple_size_v<Row>);
}

uint32_t SiteTable::offsetOf(llvm::StringRef name) {
  const auto [entry, isNew] = offsets_.try_emplace(name, text_.size());
  if (isNew) text_.append(name).push_back('\0');
  return entry->second;
}

uint32_t SiteTable::indexOf(const Row& row) {
  static_assert(sizeof(Row) == sizeof(datum::Site));
  const auto [entry, isNew] = rows_.try_emplace(row, rows_.size() + 1);
  if (isNew) std::apply([&](auto... fields) { table_.insert(table_.end(), {fields...}); }, row);
  return entry->second;
}

uint32_t SiteTable::indexOf(const cps::Site* site) {
  if (!site) return 0;
  if (const uint32_t known = indices_.lookup(site)) return known;
  uint32_t index = indexOf(site->caller);
  for (const auto& [name, position] : placesOf(site->location, site->procedure, sources_))
    index = indexOf(Row{offsetOf(name), offsetOf(position.path), position.line,
                        site->location.isValid() ? position.column : site->callsBack, index});
  return indices_[site] = index;
}

void SiteTable::record(llvm::CallInst& call, const cps::Site* site, llvm::StringRef primitive) {
  uint32_t index = indexOf(site);
  if (!primitive.empty()) index = indexOf(Row{offsetOf(primitive), 0, 0, 0, index});
  const std::string entry = llvm::formatv("{0} {1} {2}", datum::CallRecord::SectionName, moduleId_, index);
  call.addFnAttr(llvm::Attribute::get(context_, CallEntryAttribute, entry));
  call.addFnAttr(llvm::Attribute::NoMerge);
}

llvm::Constant* SiteTable::text() const { return llvm::ConstantDataArray::getString(context_, text_, false); }
llvm::Constant* SiteTable::table() const { return llvm::ConstantDataArray::get(context_, table_); }

} // namespace trefoil::scheme
