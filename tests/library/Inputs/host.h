// What the tests' hosts share.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <trefoil.h>

static inline void show(const trefoil_context* context) {
  const trefoil_diagnostic* diagnostic;
  for (size_t index = 0; (diagnostic = trefoil_diagnostic_at(context, index)); ++index)
    fputs(diagnostic->text, stdout);
  fflush(stdout);
}

static inline trefoil_context* with(const char* options) {
  trefoil_context* context = trefoil_new();
  assert(trefoil_set_options(context, options));
  return context;
}

static inline trefoil_code* must(const trefoil_context* context, trefoil_code* code) {
  if (!code) show(context);
  assert(code);
  return code;
}

static inline trefoil_code* compiled(trefoil_context* context, const char* name, const char* source) {
  return must(context, trefoil_compile(context, name, source));
}

static inline void refused(trefoil_context* context, const char* name, const char* source) {
  assert(!trefoil_compile(context, name, source));
  show(context);
}

/// Compiles `int f(int)`, calls it and frees it.
static inline int resultOf(trefoil_context* context, const char* source, int argument) {
  trefoil_code* code = compiled(context, "f.c", source);
  int (*function)(int) = trefoil_find(code, "f");
  const int result = function(argument);
  trefoil_release(code);
  return result;
}
