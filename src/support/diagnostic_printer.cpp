#include "support/diagnostic_printer.h"

#include "support/source_excerpt.h"

#include <llvm/Support/Format.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/raw_ostream.h>

namespace trefoil {
namespace {

namespace color {
constexpr llvm::StringLiteral Bold = "\033[1m";
constexpr llvm::StringLiteral Red = "\033[1;31m";
constexpr llvm::StringLiteral Green = "\033[1;32m";
constexpr llvm::StringLiteral Magenta = "\033[1;35m";
constexpr llvm::StringLiteral Cyan = "\033[1;36m";
constexpr llvm::StringLiteral Reset = "\033[0m";
} // namespace color

struct SeverityLook {
  llvm::StringRef name;
  llvm::StringRef color;
};

SeverityLook lookOf(Severity severity) {
  if (severity == Severity::Error) return {"error", color::Red};
  if (severity == Severity::Warning) return {"warning", color::Magenta};
  return {"note", color::Cyan};
}

class TextPrinter {
public:
  TextPrinter(llvm::raw_ostream& out, bool colored) : out_(out), colored_(colored) {}

  void print(const Diagnostic& diagnostic) {
    for (const Place& include : diagnostic.includeTrail)
      out_ << "In file included from " << harmless(include.path) << ':' << include.line << ":\n";
    printMessage(diagnostic, diagnostic.severity, diagnostic.option);
    for (const Message& note : diagnostic.notes) printMessage(note, Severity::Note, "");
  }

private:
  static constexpr size_t MinGutterWidth = 5;

  static std::string originOf(const std::optional<Place>& place) {
    if (!place) return "trefoil";
    if (place->line == 0) return harmless(place->path);
    return harmless(place->path) + ":" + std::to_string(place->line) + ":" + std::to_string(place->column);
  }

  void printMessage(const Message& message, Severity severity, llvm::StringRef option) {
    const SeverityLook look = lookOf(severity);
    out_ << paint(color::Bold, originOf(message.place) + ":") << ' ' << paint(look.color, look.name + ":")
         << ' ' << paint(color::Bold, harmless(message.text));
    if (!option.empty()) out_ << " [-W" << option << ']';
    out_ << '\n';
    if (message.place && message.place->line != 0) printExcerpt(*message.place, message.fix);
  }

  void printExcerpt(const Place& place, llvm::StringRef fix) {
    const SourceExcerpt excerpt = excerptOf(place);
    const std::string number = std::to_string(place.line);
    const size_t gutterWidth = std::max(MinGutterWidth, number.size());
    out_ << llvm::right_justify(number, gutterWidth) << (excerpt.text.empty() ? " |" : " | ") << excerpt.text
         << '\n';

    const size_t indent = excerpt.marks.find_first_not_of(' ');
    const auto printBelow = [&](llvm::StringRef text) {
      out_.indent(gutterWidth) << " | ";
      out_.indent(indent) << paint(color::Green, text) << '\n';
    };
    printBelow(excerpt.marks.substr(indent));
    if (!fix.empty()) printBelow(harmless(fix));
  }

  std::string paint(llvm::StringRef color, const llvm::Twine& text) const {
    return colored_ ? (color + text + color::Reset).str() : text.str();
  }

  llvm::raw_ostream& out_;
  bool colored_;
};

class JsonPrinter {
public:
  explicit JsonPrinter(llvm::raw_ostream& out) : json_(out) {}

  void print(const Diagnostic& diagnostic) {
    json_.object([&] {
      json_.attribute("severity", lookOf(diagnostic.severity).name);
      printMessage(diagnostic);
      printText("option", diagnostic.option);
      json_.attributeArray("includedFrom", [&] {
        for (const Place& include : diagnostic.includeTrail) json_.object([&] { printPlace(include); });
      });
      json_.attributeArray("notes", [&] {
        for (const Message& note : diagnostic.notes) json_.object([&] { printMessage(note); });
      });
    });
  }

private:
  void printMessage(const Message& message) {
    printText("message", message.text);
    if (message.place) printPlace(*message.place);
    printText("fix", message.fix);
  }

  void printPlace(const Place& place) {
    printText("file", place.path);
    if (place.line == 0) return;
    json_.attribute("line", place.line);
    json_.attribute("column", place.column);
    json_.attribute("beginColumn", place.beginColumn);
    json_.attribute("endColumn", place.endColumn);
  }

  void printText(llvm::StringRef key, const std::string& text) {
    if (!text.empty()) json_.attribute(key, llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text));
  }

  llvm::json::OStream json_;
};

} // namespace

std::string renderDiagnostic(const Diagnostic& diagnostic, DiagnosticStyle style) {
  std::string text;
  llvm::raw_string_ostream out(text);
  if (style == DiagnosticStyle::Json) {
    JsonPrinter(out).print(diagnostic);
    out << '\n';
  } else {
    TextPrinter(out, style == DiagnosticStyle::Colored).print(diagnostic);
  }
  return text;
}

} // namespace trefoil
