// Compiles all three languages into this process.
//
//   cc embed.c $(pkg-config --cflags --libs trefoil) -o embed

#include <stdio.h>
#include <stdlib.h>
#include <trefoil.h>

static void printDiagnostics(const trefoil_context* context) {
  const trefoil_diagnostic* diagnostic;
  for (size_t index = 0; (diagnostic = trefoil_diagnostic_at(context, index)); ++index)
    printf("%s, line %u: %s\n", diagnostic->file, diagnostic->line, diagnostic->message);
}

static trefoil_code* require(const trefoil_context* context, trefoil_code* code) {
  if (code) return code;
  printDiagnostics(context);
  exit(1);
}

static void report(int value) { printf("the code reports %d\n", value); }

static void callC(trefoil_context* context) {
  const char* source = "void report(int);\n"
                       "int square(int x) { report(x); return x * x; }";
  trefoil_grant(context, "report", report);
  trefoil_code* code = require(context, trefoil_compile(context, "square.c", source));
  int (*square)(int) = trefoil_find(code, "square");
  printf("square(7) is %d\n", square(7));
  trefoil_release(code);
}

static void mapKaleidoscope(trefoil_context* context) {
  const char* source = "extern sqrt(x)  def distance(x y) sqrt(x*x + y*y)";
  const double xs[] = {3, 5, 8}, ys[] = {4, 12, 15};
  double distances[3];
  trefoil_set_options(context, "-lm");
  trefoil_code* code = require(context, trefoil_compile_map(context, "distance.k", source, "distance"));
  if (trefoil_map(code, (const double*[]){xs, ys}, 2, distances, 3))
    printf("the distances are %g, %g and %g\n", distances[0], distances[1], distances[2]);
  trefoil_release(code);
}

static void callScheme(trefoil_context* context) {
  const char* source = "(import (scheme base) (trefoil c))\n"
                       "(define (power n) (if (< n 0) (error \"negative:\" n) (number->string (expt 2 n))))\n"
                       "(c-export \"const char* power(int)\" power)";
  trefoil_code* code = require(context, trefoil_compile(context, "power.scm", source));
  const char* (*power)(int) = trefoil_find(code, "power");
  puts(power(100));
  power(-1);
  if (!trefoil_check(context)) printDiagnostics(context);
  trefoil_release(code);
}

int main(void) {
  trefoil_context* context = trefoil_new();
  callC(context);
  mapKaleidoscope(context);
  callScheme(context);
  if (!trefoil_compile(context, "typo.c", "int f(int count) { return cuont; }")) printDiagnostics(context);
  trefoil_free(context);
}
