extern printd(x);
extern odd(n);
def even(n) if n < 1 then 1 else odd(n - 1);
def odd(n) if n < 1 then 0 else even(n - 1);
extern odd(other_name);
printd(even(10)); printd(even(7));;

def ackermann(m n)
  if m < 1 then n + 1 else if n < 1 then ackermann(m - 1, 1) else ackermann(m - 1, ackermann(m, n - 1))
printd(ackermann(2, 3))

# More arguments than there are registers for.
def weigh(a b c d e f g h i j) a + b + c + d + e + f + g + h + 10*i + 100*j
printd(weigh(1, 1, 1, 1, 1, 1, 1, 1, 2, 3))
