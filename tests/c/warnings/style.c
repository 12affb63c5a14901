// RUN: %trefoil check %s -Wshadow -Wmissing-prototypes -Wvla 2>&1 | python3 %S/../../tools/marked_warnings.py %s
// RUN: %clang -fsyntax-only %s -Wshadow -Wmissing-prototypes -Wvla 2>&1 | python3 %S/../../tools/marked_warnings.py --names-only %s
int total;
int declared(int total);
int declared(int n) { return n; }
static int private(void) { return 0; }

int exported(int n) {            // warning: function 'exported' has no earlier prototype, and is not static [-Wmissing-prototypes]
  int total = 0;                 // warning: this hides another variable called 'total' [-Wshadow]
  int sized[n];                  // warning: array 'sized' has a variable length [-Wvla]
  for (int i = 0; i < 2; ++i) {
    int n = i;                   // warning: this hides another variable called 'n' [-Wshadow]
  }
  for (int i = 0, declared = 0; i < 2; ++i) total += declared;
  return total + private();
}
int main(void) { return 0; }
