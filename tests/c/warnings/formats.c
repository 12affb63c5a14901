// RUN: %trefoil check %s -Wformat=2 2>&1 | python3 %S/../../tools/marked_warnings.py %s
// RUN: %clang -fsyntax-only %s -Wformat=2 2>&1 | python3 %S/../../tools/marked_warnings.py --names-only %s
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

__attribute__((format(printf, 2, 3))) void note(int level, const char *format, ...) {
  va_list list;
  va_start(list, format);
  if (level) vprintf(format, list);
  va_end(list);
}
__attribute__((format_arg(1))) const char *translated(const char *text);
enum color { RED };
static const char named[] = "%s\n";

void right(char c, short h, int i, long l, long long q, size_t z, float f, char *s, enum color e) {
  printf("%c %hhd %hd %d %u %lx %lld %zu %jd %td", c, c, h, i, i, l, q, z, (intmax_t)l, s - s);
  printf("%f %-8.3Lg %s %p %d %% %m %*.*s %ls", f, (long double)f, s, (void *)s, e, i, i, s, L"wide");
  printf("%2$s %1$d %1$d", i, s);
  printf(i == 1 ? "one" : "%d", i);
  printf(named, s);
  scanf("%c %hd %d %ld %f %9s %[^]x] %*d %ms %n", &c, &h, &i, &l, &f, s, s, &s, &i);
}

void wrong(int i, long l, size_t z, double d, char *s) {
  printf("%d", l);              // warning: '%d' needs 'int', but this argument is 'long' [-Wformat]
  printf("%lld", l);            // warning: '%lld' needs 'long long', but this argument is 'long' [-Wformat]
  printf("%s", i);              // warning: '%s' needs 'char *', but this argument is 'int' [-Wformat]
  fprintf(stderr, "%5.1f", i);  // warning: '%5.1f' needs 'double', but this argument is 'int' [-Wformat]
  snprintf(s, z, "%*d", l, i);  // warning: '%*d' needs 'int', but this argument is 'long' [-Wformat]
  note(1, "%p", i);             // warning: '%p' needs 'void *', but this argument is 'int' [-Wformat]
  printf(translated("%d"), d);  // warning: '%d' needs 'int', but this argument is 'double' [-Wformat]
  printf(named, d);             // warning: '%s' needs 'char *', but this argument is 'double' [-Wformat]
  scanf("%d", i);               // warning: '%d' needs 'int *', but this argument is 'int' [-Wformat]
  sscanf(s, "%f", &d);          // warning: '%f' needs 'float *', but this argument is 'double *' [-Wformat]
  printf("%d %d", i);           // warning: there is no argument for '%d' [-Wformat-insufficient-args]
  printf("%d", i, i);           // warning: the format has no conversion for this argument [-Wformat-extra-args]
  printf("%y");                 // warning: '%y' is not a conversion [-Wformat-invalid-specifier]
  printf("100%");               // warning: the format ends inside the conversion '%' [-Wformat]
  printf("", i);                // warning: the format is empty [-Wformat-zero-length]
  printf(s);                    // warning: this format is not a literal, so a '%' in it would read arguments that are not there [-Wformat-security]
  printf(s, i);                 // warning: this format is not a literal, so its arguments cannot be checked [-Wformat-nonliteral]
}
