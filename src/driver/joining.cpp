#include "driver/joining.h"

#include "backend/llvm_diagnostics.h"
#include "driver/generation.h"
#include "driver/join_rules.h"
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
  std::vector<std::unique_ptr<llvm::Module>> modules;
  {
    const StageTimer timed(members.front()->times, "join");
    for (const Compiled* member : members) {
      modules.push_back(llvm::cantFail(llvm::parseBitcodeFile({member->bytes, ""}, context)));
      isolate(*modules.back(), modules.size());
    }
    if (!agreeOnDeclarations(modules)) return std::nullopt;
    llvm::Linker linker(*modules.front());
    for (auto& module : llvm::drop_begin(modules))
      if (linker.linkInModule(std::move(module))) return std::nullopt;
  }
  Bytes object;
  llvm::raw_svector_ostream out(object);
  if (llvm::errorToBool(maker.make(*modules.front(), route, out)) || hasComplaints) return std::nullopt;
  return object;
}

bool joinRun(llvm::ArrayRef<Compiled*> members, const Request& request, const Target& target,
             Resources& resources) {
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
    if (llvm::errorToBool(
            runJobs(resources.cores, 1, affordableStackSize(Translator::RequiredStackSize), make)) ||
        !object)
      return false;
    if (cache) cache->keep(key, *object);
  }
  for (Compiled* member : members) member->form = Compiled::Form::Joined;
  members.front()->form = Compiled::Form::Final;
  if (members.size() > 1) members.front()->companions = " or a source built with it";
  members.front()->bytes = std::move(*object);
  return true;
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
  // What a shared library exports can be replaced when it is loaded.
  if (request.link.shared) return false;
  const Instrumentation& instrumentation = request.code.instrumentation;
  return (request.goal == Goal::Linked || request.goal == Goal::Loaded) && !request.followsGcc &&
         request.code.isOptimizing() && !instrumentation.hasCoverage() && !instrumentation.checksAddresses &&
         sources.size() > 1 && llvm::all_of(sources, isFile) && llvm::none_of(request.inputs, wraps);
}

bool join(llvm::ArrayRef<Source> sources, llvm::MutableArrayRef<Compiled> compiled, const Request& request,
          const Target& target, Resources& resources) {
  // The order of the linker's inputs decides that of constructors, and which weak definition wins.
  const auto areNeighbours = [](const Input* one, const Input* other) {
    return std::all_of(one + 1, other,
                       [](const Input& between) { return between.kind == LinkInput::Kind::Argument; });
  };
  std::vector<std::vector<Compiled*>> runs;
  const Input* last = nullptr;
  for (auto [source, one] : llvm::zip(sources, compiled)) {
    if (one.form != Compiled::Form::Bitcode) continue;
    if (!last || !areNeighbours(last, source.input)) runs.emplace_back();
    runs.back().push_back(&one);
    last = source.input;
  }
  return llvm::all_of(runs, [&](const auto& run) { return joinRun(run, request, target, resources); });
}

} // namespace trefoil
