// The functions of trefoil.h. Each hands over to a Context or a Code.

#include "api/trefoil.h"

#include "api/context.h"

using trefoil::api::Code;
using trefoil::api::Context;

// NOLINTBEGIN(readability-identifier-naming)

struct trefoil_context : Context {};

namespace {

trefoil_code* handleOf(std::unique_ptr<Code> code) { return reinterpret_cast<trefoil_code*>(code.release()); }
Code* codeOf(const trefoil_code* handle) {
  return reinterpret_cast<Code*>(const_cast<trefoil_code*>(handle));
}

} // namespace

const char* trefoil_version() { return TREFOIL_VERSION; }

trefoil_context* trefoil_new() { return new (std::nothrow) trefoil_context; }
void trefoil_free(trefoil_context* context) { delete context; }

bool trefoil_set_options(trefoil_context* context, const char* options) {
  return context->setOptions(options);
}

void trefoil_grant(trefoil_context* context, const char* name, void* address) {
  context->grant(name, address);
}

trefoil_code* trefoil_compile(trefoil_context* context, const char* name, const char* source) {
  return handleOf(context->compile(name, source, std::nullopt));
}

trefoil_code* trefoil_compile_map(trefoil_context* context, const char* name, const char* source,
                                  const char* function) {
  return handleOf(context->compile(name, source, llvm::StringRef(function)));
}

void* trefoil_find(const trefoil_code* code, const char* symbol) {
  return code ? codeOf(code)->find(symbol) : nullptr;
}

bool trefoil_run(trefoil_context* context, trefoil_code* code, const char* const* arguments, int* status) {
  // The diagnostics still say why there is no code.
  const std::optional<int> result = code ? context->run(*codeOf(code), arguments) : std::nullopt;
  if (result && status) *status = *result;
  return result.has_value();
}

bool trefoil_check(trefoil_context* context) { return context->check(); }

bool trefoil_map(const trefoil_code* code, const double* const* inputs, size_t input_count, double* output,
                 size_t length) {
  return code && codeOf(code)->map({inputs, input_count}, {output, length});
}

void trefoil_release(trefoil_code* code) {
  if (code && !codeOf(code)->mustStay()) delete codeOf(code);
}

const trefoil_diagnostic* trefoil_diagnostic_at(const trefoil_context* context, size_t index) {
  return context->diagnostics().at(index);
}

// NOLINTEND(readability-identifier-naming)
