#include "c/dialect.h"

#include <llvm/ADT/StringSwitch.h>

namespace trefoil::c {

llvm::ArrayRef<llvm::StringRef> Dialect::standardNames() {
  static constexpr llvm::StringRef Names[] = {"c89",          "c90",
                                              "c99",          "c11",
                                              "c17",          "c18",
                                              "c23",          "c2x",
                                              "gnu89",        "gnu90",
                                              "gnu99",        "gnu11",
                                              "gnu17",        "gnu18",
                                              "gnu23",        "gnu2x",
                                              "c9x",          "c1x",
                                              "gnu9x",        "gnu1x",
                                              "iso9899:1990", "iso9899:199409",
                                              "iso9899:1999", "iso9899:2011",
                                              "iso9899:2017", "iso9899:2018",
                                              "iso9899:2024", "ece467"};
  return Names;
}

Dialect Dialect::named(llvm::StringRef standard) {
  if (standard == "ece467") return {2023, false, true};
  const int year = llvm::StringSwitch<int>(standard.take_back(2))
                       .Cases({"89", "90"}, 1989)
                       .Case("09", 1994)
                       .Cases({"99", "9x"}, 1999)
                       .Cases({"11", "1x"}, 2011)
                       .Cases({"23", "2x", "24"}, 2023)
                       .Default(2017);
  return {year, standard.empty() || standard.starts_with("gnu")};
}

} // namespace trefoil::c
