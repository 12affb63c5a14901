// formulas SECONDS: the time for each formula to fill an array.

#include "host.h"

#include <cmath>
#include <muParser.h>
#include <random>

namespace {

constexpr size_t Length = 100'000;

struct Formula {
  const char* name;
  const char* text;
  const char* options = "-lm";
  const char* forMuparser = text;
};

constexpr Formula Formulas[] = {
    {"linear", "2.5*x + y"},
    {"polynomial", "((0.5*x - 1.25)*x + 3)*x + (2*y - 0.75)*y + x*y"},
    {"rational", "(x*x - y) / (1 + x*x + y*y)"},
    {"distance", "sqrt((x - 1)*(x - 1) + (y + 2)*(y + 2))"},
    {"conditional", "if x < y then x*y + 1 else x - 2*y", "-lm", "x < y ? x*y + 1 : x - 2*y"},
    {"damped wave", "exp(-0.5*x) * sin(3*y)"},
    {"damped wave, -lmvec", "exp(-0.5*x) * sin(3*y)", "-lm -lmvec"},
};

void measure(const Formula& formula, std::vector<double>& xs, std::vector<double>& ys, double seconds) {
  const Context context = makeContext(formula.options);
  const std::string source =
      std::string("extern sqrt(x) extern exp(x) extern sin(x) def f(x y) ") + formula.text;
  trefoil_code* code = trefoil_compile_map(context.get(), "formula.k", source.c_str(), "f");
  if (!code) fail(trefoil_diagnostic_at(context.get(), 0)->text);
  const double* inputs[] = {xs.data(), ys.data()};

  double x = 0;
  double y = 0;
  mu::Parser single;
  single.DefineVar("x", &x);
  single.DefineVar("y", &y);
  single.SetExpr(formula.forMuparser);
  mu::Parser bulk;
  bulk.DefineVar("x", xs.data());
  bulk.DefineVar("y", ys.data());
  bulk.SetExpr(formula.forMuparser);

  std::vector<double> ours(Length);
  std::vector<double> oneByOne(Length);
  std::vector<double> inBulk(Length);
  const auto evaluateEach = [&] {
    for (size_t index = 0; index < Length; ++index) {
      x = xs[index];
      y = ys[index];
      oneByOne[index] = single.Eval();
    }
  };
  printMedians(formula.name,
               {{"Trefoil", [&] { trefoil_map(code, inputs, 2, ours.data(), Length); }},
                {"muparser, one by one", evaluateEach},
                {"muparser, in bulk", [&] { bulk.Eval(inBulk.data(), Length); }}},
               seconds);
  for (size_t index = 0; index < Length; ++index)
    for (const double theirs : {oneByOne[index], inBulk[index]})
      if (!(std::abs(ours[index] - theirs) < 1e-11)) fail(std::string(formula.name) + ": the results differ");
  trefoil_release(code);
}

} // namespace

int main(int /*count*/, char** arguments) {
  std::mt19937 engine(1);
  const auto random = [&] { return std::uniform_real_distribution(-4.0, 4.0)(engine); };
  std::vector<double> xs(Length);
  std::vector<double> ys(Length);
  std::generate(xs.begin(), xs.end(), random);
  std::generate(ys.begin(), ys.end(), random);
  for (const Formula& formula : Formulas) measure(formula, xs, ys, std::atof(arguments[1]));
}
