extern printd(x)

# The default precedence, 30, lies between those of + and *. Operators group to the left.
def binary ~ (a b) a * 10 + b
printd(1 + 2 ~ 3 * 2)
printd(1 ~ 2 ~ 3)
def binary ^ 100 (a b) if b then a * a ^ (b - 1) else 1
printd(-2 ^ 2)

# Both operands are evaluated.
def binary | 5 (a b) if a then a else b
printd(1 + printd(7) | printd(8))

# A replacement holds from its definition on.
def before(a b) -a / b > 0
def unary - (x) x + 100
def binary / 50 (a b) a - b
def binary > 10 (a b) 42
def binary = 9 (a b) a + b
printd(before(1, 2))
printd(-1) printd(2 * 5 / 3) printd(1 > 2) printd(1 = 2)
printd(var x = 4 in x = 1)

# An operator that is only unary begins the next item.
def unary ! (x) printd(x)
def one() 1
!one()

# These mean something to assemblers and linkers.
def unary @ (x) x + 1
def unary " (x) x * 2
def unary \ (x) x + 3
printd(@"\1)
