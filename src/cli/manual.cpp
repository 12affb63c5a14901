#include "cli/manual.h"

#include "cli/commands.h"
#include "cli/help.h"
#include "driver/inputs.h"
#include "driver/languages.h"

#include <llvm/ADT/StringExtras.h>

namespace trefoil::cli {
namespace {

constexpr llvm::StringLiteral Introduction = R"(.TH TREFOIL 1 "" "Trefoil )" TREFOIL_VERSION R"("
.SH NAME
trefoil, trefoil\-cc \- compile C, Scheme and Kaleidoscope to native code
.SH SYNOPSIS
.B trefoil
.I COMMAND
.RI [ OPTION ...]
.IR FILE ...
.br
.B trefoil\-cc
.RI [ OPTION ...]
.IR FILE ...
.SH DESCRIPTION
Trefoil compiles through LLVM: ahead of time, in memory, or at a prompt.
A file's extension picks its language, and an option means the same under every command.
)";

constexpr llvm::StringLiteral Conclusion = R"(.SH EXIT STATUS
0 for success, 1 for a fault in the input, 2 for a wrong call.
Under
.BR run ,
the program's own.
.SH SEE ALSO
The whole manual is in
.I share/doc/trefoil
of the installation.
)";

constexpr llvm::StringLiteral CompletionFunction = R"script(
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command='' choices='' each
  [[ $1 == *-cc ]] && command=cc
  for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ -z $command && " $commands " == *" $each "* ]] && command=$each
  done
  # The shell cuts a word at its equals sign.
  if [[ $word == = ]]; then
    word='' previous+='='
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}=
  fi

  if [[ $previous == -std= ]]; then
    choices=$standards
  elif [[ $previous == -x ]]; then
    choices="$inputs none"
  elif [[ $word == -* ]]; then
    choices=$options
  elif [[ -z $command ]]; then
    choices=$commands
  elif [[ $previous == "$command" ]]; then
    case $command in
    show) choices=$stages ;;
    repl) choices=$languages ;;
    cache) choices=clear ;;
    esac
  fi
  # With no match, the shell offers files.
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
  return 0
}
complete -o default -F _trefoil trefoil trefoil-cc)script";

std::string roffText(llvm::StringRef text) {
  std::string escaped = "\\&"; // So that no line begins with a request.
  for (const char byte : text)
    escaped += byte == '-' ? "\\-" : byte == '\\' ? "\\e" : byte == '\'' ? "\\(aq" : std::string(1, byte);
  return escaped;
}

std::string roffEntry(const llvm::Twine& name, llvm::StringRef summary) {
  return ".TP\n\\fB" + roffText(name.str()) + "\\fR\n" + roffText(summary) + "\n";
}

template <typename Entries> std::string namesOf(const Entries& entries) {
  return llvm::join(llvm::map_range(entries, [](const auto& entry) { return entry.name; }), " ");
}

} // namespace

std::string manPage() {
  std::string text = Introduction.str() + ".SH COMMANDS\n";
  for (const Command& command : commands())
    text += roffEntry(command.name + " " + command.operands, command.summary);
  text += ".SH STAGES\n";
  for (const ShownStage& stage : shownStages()) text += roffEntry(stage.name, stage.summary);
  text += ".SH LANGUAGES\n";
  for (const Language* language : languages())
    text += roffEntry(language->name, llvm::join(language->extensions, " "));
  text += ".SH OPTIONS\n";
  for (const ListedSection& section : listedOptions()) {
    text += ".SS " + roffText(section.title) + "\n";
    for (const ListedOption& option : section.options) text += roffEntry(option.usage, option.summary);
  }
  return text + Conclusion.rtrim().str();
}

std::string bashCompletion() {
  std::vector<llvm::StringRef> standards;
  for (const Language* language : languages()) llvm::append_range(standards, language->standards);
  std::vector<std::string> options;
  for (const ListedSection& section : listedOptions()) options.push_back(namesOf(section.options));
  const auto list = [](const std::string& name, const std::string& words) {
    return "  local " + name + "='" + words + "'\n";
  };
  return "# shellcheck shell=bash\n_trefoil() {\n" + list("commands", namesOf(commands())) +
         list("stages", namesOf(shownStages())) +
         list("languages", namesOf(llvm::make_pointee_range(languages()))) +
         list("inputs", llvm::join(languageNames(), " ")) + list("standards", llvm::join(standards, " ")) +
         list("options", llvm::join(options, " ")) + CompletionFunction.str();
}

} // namespace trefoil::cli
