#include "driver/joining.h"

#include "backend/llvm_diagnostics.h"
#include "driver/generation.h"
#include "support/workers.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/FileSystem.h>

namespace trefoil {
namespace {

using Bytes = llvm::SmallString<0>;

std::optional<Bytes> objectOf(llvm::ArrayRef<Compiled*> members, const ObjectMaker& maker) {
  bool hasComplaints = false;
  const auto route = [&](llvm::LLVMContext& context) { noteComplaints(context, hasComplaints); };
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  route(context);
  const auto read = [&](const Compiled* member) {
    return llvm::cantFail(llvm::parseBitcodeFile({member->bytes, ""}, context));
  };
  const std::unique_ptr<llvm::Module> whole = read(members.front());
  {
    const StageTimer timed(members.front()->times, "join");
    llvm::Linker linker(*whole);
    for (const Compiled* member : members.drop_front())
      if (linker.linkInModule(read(member))) return std::nullopt;
  }
  Bytes object;
  llvm::raw_svector_ostream out(object);
  if (llvm::errorToBool(maker.make(*whole, route, out)) || hasComplaints) return std::nullopt;
  return object;
}

} // namespace

bool wantsJoining(const Request& request, llvm::ArrayRef<Source> sources) {
  // Each may have to be read again.
  const auto isFile = [](const Source& source) {
    return source.input->name != "-" && llvm::sys::fs::is_regular_file(source.input->name);
  };
  // The linker can only wrap calls between objects.
  const auto wraps = [](const Input& input) {
    return input.kind == LinkInput::Kind::Argument && llvm::StringRef(input.name).contains("-wrap");
  };
  const Instrumentation& instrumentation = request.code.instrumentation;
  return (request.goal == Goal::Linked || request.goal == Goal::Loaded) && !request.followsGcc &&
         request.code.isOptimizing() && !instrumentation.hasCoverage() && !instrumentation.checksAddresses &&
         sources.size() > 1 && llvm::all_of(sources, isFile) && llvm::none_of(request.inputs, wraps);
}

bool join(llvm::MutableArrayRef<Compiled> compiled, const Request& request, const Target& target,
          Resources& resources) {
  std::vector<Compiled*> members;
  for (Compiled& one : compiled)
    if (one.form == Compiled::Form::Bitcode) members.push_back(&one);
  if (members.empty()) return true;

  StageTimes& times = members.front()->times;
  const ObjectMaker maker(request, target, resources, times);
  const Cache* cache = maker.cache();
  std::string key;
  if (cache) {
    Digest digest = maker.settings().add("joined");
    for (const Compiled* member : members) digest.add(member->bytes);
    key = digest.name();
  }
  std::optional<Bytes> object = cache ? cache->find(key) : std::nullopt;
  if (!object) {
    const auto make = [&](size_t) { object = objectOf(members, maker); };
    if (llvm::errorToBool(runJobs(resources.cores, 1, Translator::RequiredStackSize, make)) || !object)
      return false;
    if (cache) cache->keep(key, *object);
  }
  for (Compiled* member : members) member->form = Compiled::Form::Joined;
  members.front()->form = Compiled::Form::Final;
  if (members.size() > 1) members.front()->companions = " or a source built with it";
  members.front()->bytes = std::move(*object);
  return true;
}

} // namespace trefoil
