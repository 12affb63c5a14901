# A program's function is its own, whatever the C library means by the name.
extern printd(x)
extern putchard(code)
extern cos(x)
extern exp(x)

def sin(x) x + 1
def sqrt(x) printd(x) + 5
def fabs(x) x
def exit(x) x * 2
def abort() 9
printd(sin(0)) printd(sqrt(16)) printd(fabs(-3)) printd(exit(4)) printd(abort())
printd(cos(0) + exp(0))

# Neither the runtime nor the C library may end up calling these.
def main() 1
def printf(x) 2
def putchar(x) 3
def malloc(x) 4
def free(x) 5
def stdout() 6
def _start() 7
printd(main() + printf(0) + putchar(0) + malloc(0) + free(0) + stdout() + _start())
putchard(65) putchard(256 + 66.9) putchard(10)
