extern printd(x)
extern putchard(code)
def binary : 1 (a b) b
def digit(n) putchard(48 + n)
def newline() putchard(10)

# The condition comes after the body, and sees the variable before its step.
(for i = 1, i < 5 in digit(i)) : newline();
(for i = 7, 0 in digit(i)) : newline();
(for i = 9, i > 3, -3 in digit(i)) : newline();

# Body, step, condition.
(for i = 0, digit(3) : i < 1, digit(2) : 1 in digit(1)) : newline();

# The body may move the variable, and so may the condition.
(for i = 0, i < 6 in digit(i) : i = i + 2) : newline();
(for i = 0, (i = i + 1) < 5 in digit(i)) : newline();

# The start sees the outer variable, which is back afterwards.
def hidden(i) (for i = i + 1, i < 4 in digit(i)) : digit(i) : newline()
hidden(2);

(for a = 1, a < 3 in for b = 1, b < a in digit(b)) : newline();
printd(for i = 1, i < 3 in 7)

# What follows an endless loop is still compiled.
def endless(x) (for i = 0, 1 in i) + (if x then for j = 0, j < x in j else var y = x in y)
printd(if 0 then endless(1) else 4)
