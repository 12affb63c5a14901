// The choice among overloads looks into the argument, since a bit-field is promoted by its width.
int puts(const char*);

__attribute__((overloadable)) const char* name(int x) { return "int"; }
__attribute__((overloadable)) const char* name(double x) { return "double"; }

int main(void) {
  struct {
    unsigned narrow : 3;
    short whole;
  } s = {0};
  puts(name(s.narrow));
  puts(name(s.whole));
  puts(name((puts("first"), s.whole)));
  puts(name(s.whole = 2));
}
