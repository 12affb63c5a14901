/* libtrefoil: compiles C, Scheme and Kaleidoscope into the running process. docs/library.md is the manual.
 *
 * This is no sandbox: compiled code can do all that the process can.
 *
 * Use a context on one thread at a time; separate contexts work side by side. Strings are copied. */
#ifndef TREFOIL_H
#define TREFOIL_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)
/* NOLINTBEGIN(readability-identifier-naming, modernize-use-using) */

typedef struct trefoil_context trefoil_context; /* Options, grants and the latest diagnostics. */
typedef struct trefoil_code trefoil_code;       /* One compiled source. It may outlive its context. */

/* Such as "0.1.0". */
const char* trefoil_version(void);

/* Null if there is no memory. */
trefoil_context* trefoil_new(void);
void trefoil_free(trefoil_context* context);

/* Replaces the options. They are those of `trefoil run`, such as "-O0 -g -DSIZE=4 -lm". */
bool trefoil_set_options(trefoil_context* context, const char* options);

/* Lets code that is compiled later use a function or a variable of the host. A null address takes that back.
 * Code sees only what is granted here, and the libraries that the options name: even libc needs -lc. */
void trefoil_grant(trefoil_context* context, const char* name, void* address);

/* Compiles, links, and runs any constructors. Null after an error. `name` is for messages, and its extension
 * picks the language: "filter.c", "rules.scm", "price.k". */
trefoil_code* trefoil_compile(trefoil_context* context, const char* name, const char* source);

/* The address of a function or a variable that the code defines, or null. */
void* trefoil_find(const trefoil_code* code, const char* symbol);

/* Runs C's `main`, or the top level of Scheme or Kaleidoscope, and stores its exit status unless `status` is
 * null. `arguments` is null, or as main's `argv`. False if there is no program, or after an uncaught error.
 */
bool trefoil_run(trefoil_context* context, trefoil_code* code, const char* const* arguments, int* status);

/* A function of Scheme that ends with an uncaught error returns zero. This gives false, and the latest such
 * error as a diagnostic, if that has happened on this thread since it last asked. */
bool trefoil_check(trefoil_context* context);

/* Runs any destructors, and frees the code. None of it may be running, or be used again. */
void trefoil_release(trefoil_code* code);

/* As trefoil_compile, for Kaleidoscope, and also makes a vectorised loop over one of its functions. */
trefoil_code* trefoil_compile_map(trefoil_context* context, const char* name, const char* source,
                                  const char* function);

/* output[i] = function(inputs[0][i], inputs[1][i], ...) for each i below `length`. The output may be one of
 * the inputs, but must not overlap them otherwise. False, with nothing done, unless the code is from
 * trefoil_compile_map and its function has `input_count` parameters. */
bool trefoil_map(const trefoil_code* code, const double* const* inputs, size_t input_count, double* output,
                 size_t length);

typedef enum trefoil_severity {
  TREFOIL_SEVERITY_NOTE,
  TREFOIL_SEVERITY_WARNING,
  TREFOIL_SEVERITY_ERROR
} trefoil_severity;

/* A string that does not apply is empty, and such a number is 0. Notes follow what they explain. */
typedef struct trefoil_diagnostic {
  trefoil_severity severity;
  unsigned line;   /* From 1. */
  unsigned column; /* From 1, in bytes. */
  const char* file;
  const char* message;
  const char* option; /* The name that -W options know it by. */
  const char* text;   /* As the command line would print it, with the line of source. */
} trefoil_diagnostic;

/* What the latest call that can fail has had to say in this context, by index, and then null. It is valid
 * until the next such call. */
const trefoil_diagnostic* trefoil_diagnostic_at(const trefoil_context* context, size_t index);

/* NOLINTEND(readability-identifier-naming, modernize-use-using) */
#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
