extern printd(x)
def id(x) x
def nan() id(0) / id(0)

printd(1 + 2 * 3 - 4 / 8)
printd(10 - 4 - 3)
printd(64 / 4 / 2)
printd(-2 * -3 - -1)
printd(1 + 1 < 3)
printd(3 > 2 > 1)
printd(.5 + 5. + 1e2 + 25E-2 + 1.5e+1)
printd(if 1 then 1else 2)
printd(1 / -id(0))

# A comparison with NaN is true, and NaN itself is false.
printd(nan() < 1) printd(1 < nan()) printd(nan() > 1)
printd(if nan() then 1 else 2)
printd(if -0.5 then 1 else 2)
