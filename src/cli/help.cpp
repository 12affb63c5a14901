#include "cli/help.h"

#include "cli/commands.h"
#include "cli/option_table.h"
#include "driver/inputs.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/FormatVariadic.h>

namespace trefoil::cli {
namespace {

std::string row(const llvm::Twine& name, llvm::StringRef summary) {
  return llvm::formatv("  {0,-28} {1}\n", name.str(), summary);
}

std::string usageOf(const OptionTable& table, unsigned id) {
  const char* value = table.getOptionMetaVar(id);
  const unsigned kind = table.getOptionKind(id);
  const bool isSeparate =
      kind == llvm::opt::Option::SeparateClass || kind == llvm::opt::Option::JoinedOrSeparateClass;
  return table.getOptionPrefixedName(id).str() + (isSeparate ? " " : "") + (value ? value : "");
}

} // namespace

std::vector<ListedSection> listedOptions() {
  using namespace option;
  const OptionTable table;
  std::vector<ListedSection> sections;
  for (const Id section : {GeneralSection, OutputSection, SourceSection, DependencySection, WarningSection,
                           CodeSection, CheckSection, LinkSection}) {
    sections.push_back({table.getOptionHelpText(section)});
    for (unsigned id = 1; id <= table.getNumOptions(); ++id)
      if (table.getOptionGroupID(id) == section && !llvm::StringRef(table.getOptionHelpText(id)).empty())
        sections.back().options.push_back(
            {table.getOptionPrefixedName(id), usageOf(table, id), table.getOptionHelpText(id)});
  }
  return sections;
}

std::string helpText() {
  std::string text = "Usage: trefoil COMMAND [OPTION...] FILE...\n\nCommands:\n";
  for (const Command& command : commands())
    text += row(command.name + " " + command.operands, command.summary);
  text += "\nStages:\n";
  for (const ShownStage& stage : shownStages()) text += row(stage.name, stage.summary);
  text += "\nLanguages: " + llvm::join(languageNames(), ", ") + "\n";
  for (const ListedSection& section : listedOptions()) {
    text += llvm::formatv("\n{0}:\n", section.title);
    for (const ListedOption& option : section.options) text += row(option.usage, option.summary);
  }
  return text;
}

std::string versionText() { return "trefoil " TREFOIL_VERSION " (LLVM " LLVM_VERSION_STRING ")\n"; }

std::string compilerBanner(llvm::StringRef triple) {
  return "Trefoil, compatible with clang version " LLVM_VERSION_STRING "\n" + versionText() +
         "Target: " + triple.str() + "\nThread model: posix\n";
}

} // namespace trefoil::cli
