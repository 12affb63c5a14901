// RUN: %trefoil check %s -Wunknown-pragmas 2>&1 | python3 %S/../../tools/marked_warnings.py %s
// RUN: %clang -fsyntax-only %s -Wunknown-pragmas 2>&1 | python3 %S/../../tools/marked_warnings.py --names-only %s
// A pragma holds by its place, though most warnings are found only at the end of a function or of the file.
#define QUIETLY(code) _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wall\"") code _Pragma("GCC diagnostic pop")

static void before(void) {}
#pragma clang diagnostic warning "-Wunused"
static void after(void) {}       // warning: static function 'after' is never used [-Wunused-function]

void inside(void) {
  int first;                     // warning: variable 'first' is never used [-Wunused-variable]
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-variable"
  int second;
#pragma GCC diagnostic pop
  QUIETLY(int third;)
  int fourth;                    // warning: variable 'fourth' is never used [-Wunused-variable]
}

#pragma GCC diagnostic ignored "-Wsparkle" // warning: unknown warning option '-Wsparkle' [-Wunknown-warning-option]
#pragma GCC diagnostic pop       // warning: this diagnostic pragma is ignored: there is no push for it to pop [-Wunknown-pragmas]

#if !__has_warning("-Wsign-compare") || __has_warning("-Wsparkle")
#error
#endif
