extern printd(x)
def binary : 1 (a b) b

printd(var a in a)
printd(var a = 1, b = a + 1, a = a + b in a * 10 + b)
def outer(x) (var x = x + 1 in x = x * 2) + x
printd(outer(3))

# Assignment groups to the right, and gives its value.
def chain(a b) (a = b = 5) + a + b
printd(chain(1, 2))

# Evaluation goes left to right.
def order(x) x + (x = 10) + x
printd(order(1))
def pair(a b) a * 10 + b
printd(var n in pair(n = n + 1, n = n + 1))

def swaps(n) var a = 1, b = 2 in (for i = 1, i < n in var t = a in a = b : b = t) : pair(a, b)
printd(swaps(3)) printd(swaps(4))
def either(c) var x = 1 in (if c then x = 2 else 0) : x
printd(pair(either(1), either(0)))

# Functions and variables have separate names.
def _twice_2(_twice_2) pair(0, _twice_2) * 2
printd(var pair = 4 in _twice_2(pair))
