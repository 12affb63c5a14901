// RUN: %trefoil check %s -Wall -Wswitch-enum -Wswitch-default -Wundef 2>&1 | python3 %S/../../tools/marked_warnings.py %s
// RUN: %clang -fsyntax-only %s -Wall -Wswitch-enum -Wswitch-default -Wundef 2>&1 | python3 %S/../../tools/marked_warnings.py --names-only %s
void use(int);
enum day { MON, TUE, WED, THU, FRI, FIRST = MON };

void switches(enum day day) {
  switch (day) {                 // warning: this switch leaves 'THU' and 'FRI' to its default [-Wswitch-enum]
  case MON ... WED: break;
  case 9: break;                 // warning: this case is not a value of 'enum day' [-Wswitch]
  default: break;
  }
  switch ((int)day) {            // warning: this switch has no default [-Wswitch-default]
  case MON: break;
  }
#pragma GCC diagnostic ignored "-Wswitch-default"
#pragma GCC diagnostic ignored "-Wswitch-enum"
  switch (day) {                 // warning: this switch does not handle 'TUE', 'WED', 'THU' and 1 more [-Wswitch]
  case FIRST: break;
  }
}

enum __attribute__((flag_enum)) access { READ = 1, WRITE = 2, LAST __attribute__((unused)) = 4 };
void flags(enum access access) {
  switch (access) { case READ: case WRITE: case READ | WRITE: break; }
}

#define NOTHING(x)
void layout(int a, int b) {
  if (a);                        // warning: this ';' is the whole body of the 'if' [-Wempty-body]
  for (int i = 0; i < a; ++i);   // warning: this ';' is the whole body of the 'for' [-Wempty-body]
  {
    use(0);
  }
  if (a)
    if (b) use(1);
  else use(2);                   // warning: this 'else' belongs to the inner 'if'; braces would make that clear [-Wdangling-else]
  if (a)
    use(3);
    use(4);                      // warning: this statement is indented as if it were part of the 'if' above [-Wmisleading-indentation]
  if (a) NOTHING(b);
  while (a--);
  use(5);
}

char *local(int n) {
  static char lasting[4];
  char passing[4];
  if (n) return lasting;
  return passing + 1;            // warning: this returns the address of 'passing', which ends with the function [-Wreturn-stack-address]
}

int old(n) int n; { return n; }  // warning: 'old' is defined without a prototype, which C23 does not allow [-Wdeprecated-non-prototype]

#if defined ABSENT && ABSENT
#elif MISSPELLED                 // warning: 'MISSPELLED' is not a macro, so it counts as 0 [-Wundef]
#endif
#undef __TIME__                  // warning: this changes the built-in macro '__TIME__' [-Wbuiltin-macro-redefined]
