// RUN: %trefoil check %s -Wall -Wextra 2>&1 | python3 %S/../../tools/marked_warnings.py %s
// RUN: %clang -fsyntax-only %s -Wall -Wextra 2>&1 | python3 %S/../../tools/marked_warnings.py --names-only %s
#include <string.h>

static int forgotten;                         // warning: variable 'forgotten' is never used [-Wunused-variable]
static const int table[] = {1, 2};            // warning: constant 'table' is never used [-Wunused-const-variable]
static void idle(void) {}                     // warning: static function 'idle' is never used [-Wunused-function]
static int excused __attribute__((unused));
static void early(void) __attribute__((constructor));
static void early(void) {}
static void target(void) {}
void nickname(void) __attribute__((alias("target")));
static void release(int *p) { (void)p; }

int parameters(int spare,                     // warning: parameter 'spare' is never used [-Wunused-parameter]
               int reset,                     // warning: parameter 'reset' is set but never read [-Wunused-but-set-parameter]
               [[maybe_unused]] int allowed, int silenced) {
  (void)silenced;
  reset = 0;
  return 0;
}

int locals(int n) {
  int never;                                  // warning: variable 'never' is never used [-Wunused-variable]
  int counted = 0;                            // warning: variable 'counted' is set but never read [-Wunused-but-set-variable]
  typedef int __attribute__((unused)) optional;
  optional excused_by_type;
  int measured, chained;
  int guard __attribute__((cleanup(release))) = 0;
  counted++;
  counted += n;
  measured = 1;
  n = chained = 2;
  if (n) goto used;
spare:                                        // warning: label 'spare' is never used [-Wunused-label]
allowed: __attribute__((unused));
used:
  return sizeof measured;
}

__attribute__((warn_unused_result)) int important(void);
int work(void);
#define CHECKED(x) ((x) + 1)
void values(int a, int b, const char *text, volatile int *port) {
  a + b;                                      // warning: the value of this expression is not used [-Wunused-value]
  a == b;                                     // warning: the result of this comparison is not used [-Wunused-comparison]
  important();                                // warning: the result of 'important' should not be ignored [-Wunused-result]
  strlen(text);                               // warning: 'strlen' only computes a result, which is not used [-Wunused-value]
  *text++;                                    // warning: the value of this expression is not used [-Wunused-value]
  a, work();                                  // warning: the value of this expression is not used [-Wunused-value]
  (void)important();
  a && work();
  a ? work() : 0;
  work(), 0;
  *port;
  CHECKED(a);
}

__attribute__((deprecated("use 'fresh'"))) int stale(void);
typedef int old_type __attribute__((deprecated));
struct box { int old_member __attribute__((deprecated)); };
struct __attribute__((deprecated)) old_box { int x; };
enum { OLD __attribute__((deprecated)) };
old_type also_stale(void) __attribute__((deprecated));
__attribute__((deprecated)) int stale_caller(void) { return stale(); }
int uses(struct box *box) {
  old_type n = 0;                             // warning: 'old_type' is deprecated [-Wdeprecated-declarations]
  n += sizeof(struct old_box);                // warning: 'old_box' is deprecated [-Wdeprecated-declarations]
  n += box->old_member;                       // warning: 'old_member' is deprecated [-Wdeprecated-declarations]
  n += OLD;                                   // warning: 'OLD' is deprecated [-Wdeprecated-declarations]
  return n + stale();                         // warning: 'stale' is deprecated: use 'fresh' [-Wdeprecated-declarations]
}
