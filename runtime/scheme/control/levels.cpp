#include "scheme/control/levels.h"

#include "scheme/control/assembly.h"
#include "scheme/control/errors.h"
#include "scheme/control/hosting.h"
#include "scheme/control/program.h"
#include "scheme/memory/roots.h"

#include <utility>

namespace trefoil::runtime {

void* trefoilOuterStackPointer;

namespace {

/// What a level has to give back.
struct Level {
  Level* outer;
  int64_t number;
  bool isInsideScheme;
  void* stackPointer = trefoilOuterStackPointer;
  void* stackEnd = trefoilMachine.stackEnd;
  Value frames = trefoilMachine.frames;
  Slots outerStack = roots.outerStack;
};

Level* innermost;
int64_t levelCount;

void leaveLevel() {
  const Level& level = *std::exchange(innermost, innermost->outer);
  trefoilOuterStackPointer = level.stackPointer;
  trefoilMachine.stackEnd = level.stackEnd;
  trefoilMachine.frames = level.frames;
  roots.outerStack = level.outerStack;
}

Value runInsideScheme() {
  removeWatermarks();
  trefoilMachine.frames = False;
  return trefoilEnterBelow();
}

Value runOutsideScheme() {
  static Value bodies[2];
  bodies[0] = Value::pointer(trefoilRunCallback, Tag::Procedure);
  bodies[1] = Null;
  // A host's thread may have a stack for signals of its own.
  return (isHosted() ? runOnStack : runOnStackAgain)(Value::pointer(bodies, Tag::Pair));
}

} // namespace

void runLevel() {
  Level level{innermost, ++levelCount, isRunning()};
  innermost = &level;
  const Value result = level.isInsideScheme ? runInsideScheme() : runOutsideScheme();
  leaveLevel();
  if (result != datum::Unassigned) return;
  if (level.isInsideScheme) trefoilLeave(result);
  endProgram(FailureStatus);
}

// For the control library. Level 0 is that of the program's own body.

/// The outer stack begins with the registers that trefoilEnterBelow has saved.
TREFOIL_ENTRY Value trefoilBeginLevel() {
  const Level& level = *innermost;
  Value* end = level.outerStack.empty() ? static_cast<Value*>(level.stackEnd)
                                        : std::to_address(level.outerStack.end());
  if (level.isInsideScheme) roots.outerStack = {static_cast<Value*>(trefoilOuterStackPointer), end};
  return Value::fixnum(level.number);
}

TREFOIL_ENTRY Value trefoilCheckLevel(Value number) {
  const Level* level = innermost;
  while (level && level->isInsideScheme && level->number != number.asFixnum()) level = level->outer;
  if ((level ? level->number : 0) != number.asFixnum())
    raiseError("", "a continuation cannot go back into C, or into Scheme that has returned to C");
  return Unspecified;
}

/// The continuation must be resumed before anything is allocated.
TREFOIL_ENTRY Value trefoilReturnToLevel(Value number) {
  while (innermost && innermost->number != number.asFixnum()) leaveLevel();
  return Unspecified;
}

} // namespace trefoil::runtime
