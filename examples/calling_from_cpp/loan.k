# A function for main.cpp to call, which in turn calls one of main.cpp's.

extern pow(base exponent)
extern monthly_rate()

def payment(amount months)
  var rate = monthly_rate() in
    amount * rate / (1 - pow(1 + rate, -months))
