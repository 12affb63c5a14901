#include "repl/guard.h"
#include "repl/line_reader.h"

#include <cerrno>
#include <cstdio>
#include <dlfcn.h>

namespace trefoil::repl {
namespace {

class PipeReader final : public LineReader {
public:
  Line read(bool /*continues*/) override {
    std::string text;
    while (!text.ends_with('\n')) {
      if (guard::takeInterrupt()) guard::endByInterrupt();
      if (const int byte = std::getc(input_); byte != EOF)
        text += static_cast<char>(byte);
      else if (!std::feof(input_) && errno == EINTR)
        std::clearerr(input_);
      else
        return text.empty() ? Line{Line::Kind::End} : Line{Line::Kind::Text, text + '\n'};
    }
    return {Line::Kind::Text, std::move(text)};
  }

private:
  /// The program's own stream, so that it can read the lines after its input. Naming `stdin` would move that
  /// variable into the executable, out of the reach of some objects that the JIT loads.
  FILE* input_ = *static_cast<FILE**>(dlsym(RTLD_DEFAULT, "stdin"));
};

} // namespace

std::unique_ptr<LineReader> makePipeReader() { return std::make_unique<PipeReader>(); }

} // namespace trefoil::repl
