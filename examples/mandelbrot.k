#!/usr/bin/env -S trefoil run
# Draws the Mandelbrot set.

extern putchard(code)

# Evaluates both sides, and gives the right one.
def binary : 1 (first second) second

# How many steps of z = z*z + c keep z within a distance of 2, up to `limit`.
def lifetime(cx cy limit)
  var x, y, steps in
    (for i = 1, if x*x + y*y > 4 then 0 else i < limit in
       var next = x*x - y*y + cx in
         y = 2*x*y + cy :
         x = next :
         steps = i) :
    steps

def shade(steps)
  if steps > 99 then 64       # @
  else if steps > 15 then 111 # o
  else if steps > 8 then 58   # :
  else if steps > 5 then 46   # .
  else 32

def picture(columns rows)
  for row = 0, row < rows in
    (for column = 0, column < columns in
       putchard(shade(lifetime(2.75*column/columns - 2.125, 2.25*row/rows - 1.125, 100)))) :
    putchard(10)

picture(70, 24)
