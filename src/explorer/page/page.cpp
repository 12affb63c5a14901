// The page is web/page.html with the styles, the script and the data put in. Each listing and each timeline
// is a JSON element of its own, which the script parses only when it is shown. web/data.js describes their
// forms.

#include "explorer/page/page.h"

#include "support/diagnostic_printer.h"
#include "support/source_excerpt.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

// From assets.S.
extern "C" const char TrefoilPageFrame[], TrefoilPageStyles[], TrefoilPageScript[], TrefoilPageNotice[];

namespace trefoil::explorer {
namespace {

namespace json = llvm::json;

/// Source may hold any bytes, but JSON only UTF-8.
json::Value text(llvm::StringRef bytes) { return json::isUTF8(bytes) ? bytes.str() : json::fixUTF8(bytes); }

template <typename Range, typename Function> json::Array arrayOf(const Range& range, Function convert) {
  json::Array array;
  for (const auto& element : range) array.push_back(convert(element));
  return array;
}

json::Value lineValue(const Line& line) {
  json::Array parts;
  Cut part{0, line.origin};
  const auto endPart = [&](const Cut& next) {
    parts.push_back(text(llvm::StringRef(line.text).slice(part.offset, next.offset)));
    parts.push_back(part.origin == SystemOrigin ? NoOrigin : part.origin);
    part = next;
  };
  for (const Cut& cut : line.cuts) endPart(cut);
  endPart({UINT32_MAX, NoOrigin});
  return parts;
}

json::Value edgeValue(const Edge& edge) {
  return json::Object{{"from", edge.from}, {"to", edge.to}, {"label", edge.label}, {"isBack", edge.isBack}};
}

json::Value functionLinesValue(const FunctionLines& function) {
  return json::Object{{"symbol", text(function.symbol)},
                      {"begin", function.begin},
                      {"end", function.end},
                      {"edges", arrayOf(function.edges, edgeValue)}};
}

json::Value changeValue(const Change& change) {
  const auto editValue = [](const Edit& edit) {
    return json::Object{
        {"at", edit.at}, {"removed", edit.removed}, {"added", arrayOf(edit.added, lineValue)}};
  };
  return json::Object{{"pass", change.pass},
                      {"time", durationText(change.time)},
                      {"nanoseconds", change.time.count()},
                      {"isModuleWide", change.isModuleWide},
                      {"edits", arrayOf(change.edits, editValue)}};
}

json::Value paneValue(const Pane& pane) {
  return json::Object{{"id", pane.id},
                      {"title", pane.title},
                      {"purpose", pane.purpose},
                      {"notation", pane.notation},
                      {"absence", pane.absence}};
}

json::Value functionValue(const ListedFunction& function) {
  return json::Object{
      {"name", text(function.name)}, {"symbol", text(function.symbol)}, {"origin", function.origin}};
}

json::Value noteValue(uint32_t line, llvm::StringRef kind, llvm::StringRef words,
                      llvm::StringRef symbol = "") {
  return json::Object{{"line", line}, {"kind", kind}, {"text", text(words)}, {"symbol", text(symbol)}};
}

json::Array notesOf(const Exploration& exploration, llvm::ArrayRef<Diagnostic> diagnostics,
                    const SourceMap& map) {
  json::Array notes;
  for (const Diagnostic& diagnostic : diagnostics) {
    // After #line, the number is no longer that of the line in the file.
    const std::optional<Place>& place = diagnostic.place;
    if (place && place->path == map.text().path &&
        llvm::StringRef(place->lineText).rtrim() ==
            llvm::StringRef(partToKeep(map.lineText(place->line), place->column)).rtrim())
      notes.push_back(noteValue(place->line, diagnostic.severity == Severity::Error ? "error" : "warning",
                                diagnostic.text));
  }
  static constexpr llvm::StringRef Kinds[] = {"done", "missed", "reason"};
  for (const Remark& remark : exploration.remarks)
    notes.push_back(
        noteValue(remark.line, Kinds[static_cast<size_t>(remark.kind)], remark.text, remark.symbol));
  return notes;
}

llvm::StringRef optionFor(const CodeOptions& code) {
  static constexpr llvm::StringRef Options[] = {"-O0", "-O1", "-O2", "-O3", "-Os"};
  return code.tuning.minimizesSize ? "-Oz" : Options[static_cast<size_t>(code.optimization)];
}

class DataWriter {
public:
  explicit DataWriter(llvm::raw_ostream& out) : out_(out) {}

  void write(const llvm::Twine& id, llvm::function_ref<void(json::OStream&)> writeValue) {
    std::string data;
    llvm::raw_string_ostream stream(data);
    json::OStream json(stream);
    writeValue(json);
    // Without a `<`, nothing in the user's text can end the element or begin a comment.
    out_ << R"(<script type="application/json" id=")" << id << "\">";
    llvm::interleave(llvm::split(data, '<'), out_, "\\u003c");
    out_ << "</script>\n";
  }

  void writeListing(const Pane& pane) {
    const std::vector<Line>& lines = pane.listing.lines;
    std::string kinds;
    for (const Line& line : lines) kinds += ".fm"[static_cast<size_t>(line.kind)];
    write("listing-" + pane.id, [&](json::OStream& json) {
      json.object([&] {
        json.attribute("kinds", kinds);
        json.attribute("functions", arrayOf(pane.listing.functions, functionLinesValue));
        json.attributeArray("lines", [&] {
          for (const Line& line : lines) json.value(lineValue(line));
        });
      });
    });
  }

  void writeProgram(const Exploration& exploration, llvm::ArrayRef<Diagnostic> diagnostics, ptrdiff_t chosen,
                    const Subject& subject) {
    const auto diagnosticValue = [](const Diagnostic& diagnostic) {
      return json::Object{{"isError", diagnostic.severity == Severity::Error},
                          {"text", text(renderDiagnostic(diagnostic, DiagnosticStyle::Plain))}};
    };
    write("program", [&](json::OStream& json) {
      json.object([&] {
        json.attribute("path", text(subject.map.text().path));
        json.attribute("level", optionFor(subject.request.code));
        json.attribute("architecture", subject.target.triple.getArchName());
        json.attribute("frontEnd", arrayOf(exploration.frontEnd, paneValue));
        json.attribute("backEnd", arrayOf(exploration.backEnd, paneValue));
        json.attribute("functions", arrayOf(exploration.functions, functionValue));
        json.attribute("chosen", chosen);
        json.attribute("diagnostics", arrayOf(diagnostics, diagnosticValue));
        json.attribute("notes", notesOf(exploration, diagnostics, subject.map));
        json.attribute("lineStarts", json::Array(subject.map.lineStarts()));
        json.attributeArray("origins", [&] {
          for (const Origin& origin : subject.map.origins())
            for (const uint32_t field : {origin.caret, origin.begin, origin.end, origin.caller})
              json.value(field);
        });
      });
    });
  }

private:
  llvm::raw_ostream& out_;
};

} // namespace

void writePage(const Exploration& exploration, llvm::ArrayRef<Diagnostic> diagnostics, ptrdiff_t chosen,
               const Subject& subject, llvm::raw_ostream& out) {
  llvm::StringRef frame = TrefoilPageFrame;
  const auto upTo = [&](llvm::StringRef placeholder) {
    const auto [before, after] = frame.split(placeholder);
    frame = after;
    return before;
  };
  out << upTo("<!-- styles -->") << "<style>" << TrefoilPageStyles << "</style>";
  out << upTo("<!-- notice -->");
  llvm::printHTMLEscaped(TrefoilPageNotice, out);
  out << upTo("<!-- data -->");
  DataWriter data(out);
  data.writeProgram(exploration, diagnostics, chosen, subject);
  for (const Pane& pane : llvm::concat<const Pane>(exploration.frontEnd, exploration.backEnd))
    data.writeListing(pane);
  for (size_t i = 0; i < exploration.functions.size(); ++i)
    data.write("changes-" + llvm::Twine(i), [&](json::OStream& json) {
      json.value(arrayOf(exploration.functions[i].changes, changeValue));
    });
  out << upTo("<!-- script -->") << "<script>" << TrefoilPageScript << "</script>" << frame;
}

} // namespace trefoil::explorer
