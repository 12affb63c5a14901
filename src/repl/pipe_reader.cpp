#include "repl/guard.h"
#include "repl/line_reader.h"
#include "repl/standard_streams.h"

#include <cerrno>

namespace trefoil::repl {
namespace {

class PipeReader final : public LineReader {
public:
  Line read(bool /*continues*/) override {
    std::string text;
    while (!text.ends_with('\n')) {
      if (guard::takeInterrupt()) guard::endByInterrupt();
      if (const int byte = std::getc(input_); byte != EOF)
        text += byte == '\r' && !isAtLineFeed() ? '\n' : static_cast<char>(byte);
      else if (std::feof(input_))
        return text.empty() ? Line{Line::Kind::End} : lineOf(text + '\n');
      else if (errno == EINTR)
        std::clearerr(input_);
      else
        return {Line::Kind::End, "", llvm::errnoAsErrorCode()};
    }
    return lineOf(text);
  }

private:
  bool isAtLineFeed() { return std::ungetc(std::getc(input_), input_) == '\n'; }

  static Line lineOf(llvm::StringRef text) {
    text.consume_front("\xEF\xBB\xBF");
    return {Line::Kind::Text, text.str()};
  }

  FILE* input_ = standardStream("stdin"); ///< So that the program can read the lines after its input.
};

} // namespace

std::unique_ptr<LineReader> makePipeReader() { return std::make_unique<PipeReader>(); }

} // namespace trefoil::repl
