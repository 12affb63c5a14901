#include "cli/command_line.h"

#include "cli/commands.h"
#include "cli/help.h"
#include "cli/messages.h"
#include "cli/option_table.h"
#include "cli/option_values.h"
#include "cli/queries.h"
#include "cli/resource_values.h"
#include "cli/words.h"
#include "support/failure.h"
#include "support/nearest_name.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/TargetParser/Triple.h>

namespace trefoil::cli {
namespace {

using llvm::opt::Arg;
using Words = llvm::ArrayRef<const char*>;

/// Only a regular file is looked into: what is read from a pipe is gone.
bool isScript(llvm::StringRef path) {
  if (path == "-" || !llvm::sys::fs::is_regular_file(path)) return false;
  const auto start = llvm::MemoryBuffer::getFileSlice(path, /*MapSize=*/2, /*Offset=*/0);
  return start && (*start)->getBuffer() == "#!";
}

/// `trefoil-cc`, or a link that stands in for another compiler, such as `cc` or `aarch64-linux-gnu-gcc`.
bool isCalledAsCc(Words words) {
  const llvm::StringRef name = llvm::sys::path::filename(words.front());
  return llvm::is_contained({"cc", "gcc", "clang"}, name.substr(name.rfind('-') + 1));
}

/// The triple that such a name begins with, if it does.
llvm::StringRef targetInName(Words words) {
  llvm::StringRef prefix = llvm::sys::path::filename(words.front()).rsplit('-').first;
  prefix.consume_back("-trefoil");
  return llvm::Triple(prefix).getArch() == llvm::Triple::UnknownArch ? "" : prefix;
}

template <typename Entries> std::vector<llvm::StringRef> namesOf(const Entries& entries) {
  std::vector<llvm::StringRef> names;
  for (const auto& entry : entries) names.push_back(entry.name);
  return names;
}

class Parser {
public:
  Parser(Words words, Invocation& invocation)
      : words_(words), arguments_(words.begin(), words.end()), invocation_(invocation),
        request_(invocation.request) {}

  llvm::Error parse() {
    if (isCalledAsCc(words_)) setCommand("cc");
    const std::optional<llvm::StringRef> incomplete = readWords();
    if (llvm::Error error = readConsoleOptions(arguments_, invocation_.console)) return error;
    if (incomplete) return failure(msg::MissingValue, *incomplete);
    for (const Arg* argument : arguments_.filtered(option::UNKNOWN, option::Unsupported, option::Feature))
      if (!argument->getOption().matches(option::Feature) ||
          llvm::StringRef(argument->getValue()).contains('='))
        return unknownOption(argument->getAsString(arguments_));

    const bool hasOperands =
        arguments_.hasArg(option::INPUT, option::LinkerArgument, option::LinkerArguments, option::Library);
    if (arguments_.hasArg(option::Help, option::Version, option::DumpVersion, option::Query) ||
        (arguments_.hasArg(option::Verbose) && !hasOperands && !commandIs(Command::Kind::Repl)))
      return answer();
    if (commandIs(Command::Kind::Cache)) return readCacheCommand();
    if (llvm::Error error = applyCommand()) return error;
    if (llvm::Error error = rejectOptionsOfOtherCommands()) return error;
    const std::vector<std::string> files = arguments_.getAllArgValues(option::INPUT);
    invocation_.programArguments.insert(invocation_.programArguments.begin(),
                                        files.empty() ? "a.out" : files.front());
    return readRequest();
  }

private:
  llvm::Error readRequest() {
    if (llvm::Error error = readOptions(arguments_, request_)) return error;
    if (request_.isVerbose) invocation_.banner = banner();
    return llvm::Error::success();
  }

  llvm::Error readCacheCommand() {
    const std::vector<std::string> operands = arguments_.getAllArgValues(option::INPUT);
    if (!operands.empty() && operands != std::vector<std::string>{"clear"})
      return failure(msg::UnknownCacheAction, llvm::join(operands, " "));
    invocation_.action = operands.empty() ? Invocation::Action::ShowCache : Invocation::Action::ClearCache;
    return readCacheLimit(request_.resources.cacheLimit);
  }

  std::string banner() const {
    return compilerBanner(llvm::cantFail(answerQuery("target-triple", request_)));
  }

  /// For a command line that only asks about Trefoil.
  llvm::Error answer() {
    invocation_.action = Invocation::Action::Print;
    if (llvm::Error error = readRequest()) return error;
    std::string& text = invocation_.answer;
    const Arg* query =
        arguments_.getLastArg(option::Help, option::Version, option::DumpVersion, option::Query);
    switch (query ? query->getOption().getID() : unsigned{option::INVALID}) {
    case option::Help: text = helpText(); break;
    case option::Version: text = commandIs(Command::Kind::Cc) ? banner() : versionText(); break;
    case option::DumpVersion: text = LLVM_VERSION_STRING "\n"; break;
    case option::Query:
      if (llvm::Error error = answerQuery(query->getValue(), request_).moveInto(text)) return error;
      text += '\n';
      break;
    default: break;
    }
    return llvm::Error::success();
  }

  bool commandIs(Command::Kind kind) const { return command_ && command_->kind == kind; }

  void setCommand(llvm::StringRef name) {
    commandName_ = name;
    for (const Command& command : commands())
      if (command.name == name) command_ = &command;
  }

  /// Sorts the words into options, operands and the program's arguments. Returns an option that lacks its
  /// value.
  std::optional<llvm::StringRef> readWords() {
    bool optionsEnded = false;
    for (unsigned next = 1; next < words_.size();) {
      const llvm::StringRef word = words_[next];
      bool restIsProgramArguments = false;
      if (word == "--" && !optionsEnded) {
        optionsEnded = true;
        restIsProgramArguments = commandIs(Command::Kind::Run);
        ++next;
      } else if (optionsEnded || word == "-" || !word.starts_with("-")) {
        restIsProgramArguments = commandIs(Command::Kind::Run) && isScript(word);
        addOperand(next++);
      } else if (!addOption(next)) {
        return word;
      }
      if (!restIsProgramArguments) continue;
      llvm::append_range(invocation_.programArguments, words_.drop_front(next));
      break;
    }
    return std::nullopt;
  }

  void addOperand(unsigned index) {
    const char* word = words_[index];
    if (!commandName_) {
      setCommand(word);
    } else if (commandIs(Command::Kind::Show) && request_.stage.empty()) {
      request_.stage = word;
    } else if (commandIs(Command::Kind::Repl) && !invocation_.replLanguage) {
      invocation_.replLanguage = word;
    } else {
      arguments_.append(new Arg(table_.getOption(option::INPUT), word, index, word));
    }
  }

  /// Moves `next` past the option and its value. False if that is missing or empty.
  bool addOption(unsigned& next) {
    std::unique_ptr<Arg> argument = table_.ParseOneArg(arguments_, next);
    if (!argument) return false;
    const llvm::opt::Option& kind = argument->getOption();
    const bool needsText = kind.getKind() == llvm::opt::Option::JoinedOrSeparateClass ||
                           kind.matches(option::Header) || kind.matches(option::Function) ||
                           kind.matches(option::Triple);
    const bool isEmpty = needsText && !*argument->getValue();
    arguments_.append(argument.release());
    return !isEmpty;
  }

  llvm::Error unknownOption(llvm::StringRef word) const {
    // A short option is a letter away from many that have nothing to do with it.
    const unsigned limit = std::min<size_t>(word.size() / 4, 2);
    std::string nearest;
    const bool isClose = table_.findNearest(word, nearest) <= limit && nearest != word;
    return failure(msg::UnknownOption, word, suggestion(isClose ? nearest : ""));
  }

  llvm::Error applyCommand() {
    if (!commandName_) return failure(msg::NoCommand);
    if (!command_)
      return failure(msg::UnknownCommand, *commandName_,
                     suggestion(nearestAmong(*commandName_, namesOf(commands()))));
    request_.goal = command_->goal;
    request_.code.optimization = command_->optimization;
    request_.followsGcc = commandIs(Command::Kind::Cc);
    if (commandIs(Command::Kind::Repl)) invocation_.action = Invocation::Action::Repl;
    if (commandIs(Command::Kind::Show)) return applyStage();
    return command_->goal == Goal::Linked ? applyOutputOptions() : llvm::Error::success();
  }

  llvm::Error applyStage() {
    const std::vector<ShownStage> stages = shownStages(/*includesInternal=*/true);
    const auto stage = std::ranges::find(stages, llvm::StringRef(request_.stage), &ShownStage::name);
    if (stage == stages.end())
      return failure(msg::UnknownStage, request_.stage, llvm::join(namesOf(shownStages()), ", "));
    request_.goal = stage->goal;
    request_.code.optimization = stage->optimization;
    request_.output = "-";
    return llvm::Error::success();
  }

  /// As with gcc, the option that stops earliest wins.
  llvm::Error applyOutputOptions() {
    const bool emitLlvm = arguments_.hasArg(option::EmitLlvm);
    if (arguments_.hasArg(option::Preprocess, option::AllRulesOnly, option::UserRulesOnly)) {
      request_.goal = Goal::FrontEndStage;
      request_.stage = PreprocessedStage;
      request_.output = "-";
    } else if (arguments_.hasArg(option::SyntaxOnly)) {
      request_.goal = Goal::Check;
    } else if (arguments_.hasArg(option::Assembly)) {
      request_.goal = emitLlvm ? Goal::OptimizedIr : Goal::Assembly;
    } else if (arguments_.hasArg(option::Compile)) {
      request_.goal = emitLlvm ? Goal::Bitcode : Goal::Object;
    } else if (emitLlvm) {
      return failure(msg::OptionNeeds, "-emit-llvm", "'-S' or '-c'");
    }
    return llvm::Error::success();
  }

  /// Options that merely have no effect are let through, so that one set of flags serves every command.
  llvm::Error rejectOptionsOfOtherCommands() const {
    using namespace option;
    const bool showsStages = commandIs(Command::Kind::Show) || commandIs(Command::Kind::Explore);
    const Arg* misplaced = nullptr;
    if (commandIs(Command::Kind::Run) || commandIs(Command::Kind::Repl))
      misplaced = arguments_.getLastArg(OutputSection, LinkerArgument, LinkerArguments, LinkerOption,
                                        LinkerScript, Static, StaticPie, DependencySection, Sanitize,
                                        Coverage, CountArcs, CoverageNotes, CountCalls);
    else if (commandIs(Command::Kind::Check))
      misplaced =
          arguments_.getLastArg(Output, Compile, Assembly, Preprocess, EmitLlvm, AllRulesOnly, UserRulesOnly);
    else if (showsStages)
      misplaced = arguments_.getLastArg(Compile, Assembly, Preprocess, EmitLlvm, SyntaxOnly, Header,
                                        DependencySection);
    if (!misplaced && commandIs(Command::Kind::Explore))
      misplaced = arguments_.getLastArg(Coverage, CoverageNotes);
    if (!misplaced && !showsStages) misplaced = arguments_.getLastArg(Function);
    if (misplaced) return failure(msg::OptionConflict, misplaced->getSpelling(), command_->name);
    const Arg* other = arguments_.getLastArg(Static, StaticPie, Partial);
    if (other && arguments_.hasArg(Shared))
      return failure(msg::OptionConflict, other->getSpelling(), "-shared");
    return llvm::Error::success();
  }

  const OptionTable table_;
  Words words_;
  llvm::opt::InputArgList arguments_;
  Invocation& invocation_;
  Request& request_;
  std::optional<llvm::StringRef> commandName_;
  const Command* command_ = nullptr;
};

} // namespace

llvm::Error parseCommandLine(Words words, Invocation& invocation) {
  if (words.empty()) return failure(msg::NoCommand);
  // Under `run`, some words are the program's.
  const auto isFirstWord = [&](const Command& command) {
    return words.size() > 1 && command.name == words[1] && command.kind != Command::Kind::Run;
  };
  if (!isCalledAsCc(words) && llvm::none_of(commands(), isFirstWord))
    return Parser(words, invocation).parse();
  llvm::BumpPtrAllocator storage;
  llvm::Expected<std::vector<const char*>> unwrapped = unwrapWords(words, storage);
  if (!unwrapped) return unwrapped.takeError();
  const std::string target = "--target=" + targetInName(words).str();
  if (isCalledAsCc(words) && !target.ends_with('='))
    unwrapped->insert(unwrapped->begin() + 1, target.c_str());
  return Parser(*unwrapped, invocation).parse();
}

} // namespace trefoil::cli
