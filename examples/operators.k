# Kaleidoscope has few operators, and lets a program add its own.

extern floor(x)
extern pow(base exponent)
extern printd(value)

# The number is the precedence: `<` has 10, `+` has 20 and `*` has 40.
def binary ^ 60 (base exponent) pow(base, exponent)
def binary % 40 (a b) a - b*floor(a/b)
def unary ~ (truth) if truth then 0 else 1

# The greatest common divisor. An operator may use itself.
def binary @ 15 (a b) if ~b then a else b @ a % b

printd(3 * 2^10)       # 3072
printd(100 % 7 + 1)    # 3
printd(1071 @ 462)     # 21
printd(~(2^5 % 4))     # 1
