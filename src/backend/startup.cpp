#include "backend/startup.h"

#include <span>

using Constructor = void (*)();
extern "C" const Constructor TrefoilPassesBegin[], TrefoilTargetsBegin[], TrefoilDeferredEnd[];

namespace trefoil {
namespace {

bool runAll(std::span<const Constructor> constructors) {
  for (const Constructor constructor : constructors) constructor();
  return true;
}

} // namespace

void prepareLlvm() {
  [[maybe_unused]] static const bool Done = runAll({TrefoilPassesBegin, TrefoilTargetsBegin});
}

void prepareOtherTargets() {
  [[maybe_unused]] static const bool Done = runAll({TrefoilTargetsBegin, TrefoilDeferredEnd});
}

} // namespace trefoil
