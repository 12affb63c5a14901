#include "cli/resource_values.h"

#include "cli/messages.h"
#include "cli/option_table.h"
#include "support/failure.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::cli {
namespace {

using llvm::opt::Arg;

bool isAnyOf(const Arg& argument, std::initializer_list<llvm::opt::OptSpecifier> kinds) {
  return llvm::any_of(kinds,
                      [&](llvm::opt::OptSpecifier kind) { return argument.getOption().matches(kind); });
}

/// Sections are left out rather than taken in, so that a new one errs on the safe side.
void describeOptions(const llvm::opt::ArgList& arguments, ResourceOptions& resources) {
  using namespace option;
  for (const Arg* argument : arguments) {
    if (isAnyOf(*argument, {INPUT, Output, Time, Verbose, Jobs, UseCache, NoCache, DependencySection}))
      continue;
    const bool isForFrontEnd =
        isAnyOf(*argument, {SourceSection, WarningSection, LinkSection, VerifyIr, Compile});
    std::string& flags = isForFrontEnd ? resources.sourceFlags : resources.codeFlags;
    flags.append(argument->getSpelling());
    for (const char* value : argument->getValues()) flags.append(1, '\0').append(value);
    flags.append(2, '\0');
  }
}

} // namespace

llvm::Error readCacheLimit(uint64_t& limit) {
  const llvm::StringRef text = std::getenv("TREFOIL_CACHE_SIZE");
  if (text.empty()) return llvm::Error::success();
  const size_t unit = llvm::StringRef("KMG").find(llvm::toUpper(text.back()));
  uint32_t count = 0;
  if (unit == llvm::StringRef::npos || text.drop_back().getAsInteger(10, count))
    return failure(msg::BadCacheSize, text);
  limit = uint64_t{count} << 10 * (unit + 1);
  return llvm::Error::success();
}

llvm::Error readResourceOptions(const llvm::opt::ArgList& arguments, bool cachesByDefault,
                                ResourceOptions& resources) {
  if (const Arg* jobs = arguments.getLastArg(option::Jobs))
    if (llvm::StringRef(jobs->getValue()).getAsInteger(10, resources.jobs) || resources.jobs == 0)
      return failure(msg::BadJobCount, jobs->getValue());
  const llvm::StringRef wish = std::getenv("TREFOIL_CACHE");
  if (!wish.empty() && wish != "0" && wish != "1" && !arguments.hasArg(option::UseCache, option::NoCache))
    return failure(msg::BadCacheWish, wish);
  if (!arguments.hasFlag(option::UseCache, option::NoCache, wish.empty() ? cachesByDefault : wish == "1"))
    return llvm::Error::success();
  resources.cacheFolder = Cache::usualFolder();
  describeOptions(arguments, resources);
  return readCacheLimit(resources.cacheLimit);
}

} // namespace trefoil::cli
