// RUN: %trefoil check %s -Wall -Wextra 2>&1 | python3 %S/../../tools/marked_warnings.py %s
// RUN: %clang -fsyntax-only %s -Wall -Wextra 2>&1 | python3 %S/../../tools/marked_warnings.py --names-only %s
// What is written for clang's other analyses is taken in silence.
#pragma clang diagnostic ignored "-Wthread-safety-analysis"

struct __attribute__((capability("mutex"))) lock { int state; };
struct lock lock;
int balance __attribute__((guarded_by(lock)));
void take(void) __attribute__((acquire_capability(lock)));
void *allocate(int) __attribute__((ownership_returns(malloc)));
void f(void) __attribute__((guarded_bye));    // warning: unknown attribute 'guarded_bye' is ignored [-Wunknown-attributes]

void excused(int first,
             int second) {                    // warning: parameter 'second' is never used [-Wunused-parameter]
  int spare;
#pragma unused(first, spare)
}
