// Runs a JavaScript file in Duktape and prints the value of its last expression.
#include <duktape.h>
#include <stdio.h>

int main(int argc, char** argv) {
  static char script[1 << 16];
  FILE* file = argc == 2 ? fopen(argv[1], "r") : NULL;
  if (!file) {
    fputs("usage: duktape_host SCRIPT.js\n", stderr);
    return 2;
  }
  size_t length = fread(script, 1, sizeof script, file);
  fclose(file);

  duk_context* context = duk_create_heap_default();
  int failed = duk_peval_lstring(context, script, length) != 0;
  puts(duk_safe_to_string(context, -1));
  duk_destroy_heap(context);
  return failed;
}
