#pragma once

// What compiled code and the runtime agree on, besides the layout of values.

#include "datum/value.h"

namespace trefoil::datum {

/// A procedure takes the allocation pointer, itself, the number of arguments and this many of them in
/// registers. The others are in Machine::arguments. It returns its value and the allocation pointer.
inline constexpr unsigned RegisterArgumentCount = 8;
inline constexpr size_t FixedArgumentRoom = 1024;

// The heap is made of aligned blocks. New objects start MaxInlineAllocation bytes into a block, so an
// allocation pointer that lies before that has run over the end of its own, and no limit needs loading.
inline constexpr unsigned BlockShift = 14;
inline constexpr size_t BlockSize = size_t{1} << BlockShift;
inline constexpr size_t MaxInlineAllocation = 256;
inline constexpr uint64_t RoomMask = (BlockSize - 1) & ~(MaxInlineAllocation - 1);

/// Machine::blockStates is indexed by the address of a block, modulo this many blocks.
inline constexpr size_t MaxBlockCount = size_t{1} << 22;
inline constexpr uint8_t YoungBit = 1;

/// The runtime's `trefoilMachine`.
struct Machine {
  /// Compiled code keeps this in a register, and leaves it here while it calls the runtime.
  char* allocationPointer;
  /// Indexed by the number of the argument, so its first words are spare.
  Value* arguments;
  /// The captured stack that goes on where the real one ends, or False.
  Value frames;
  /// The frame record at which the real stack ends. Its return address leads to `trefoilUnderflow`.
  void* stackEnd;
  /// Set to make code that was compiled for the REPL stop.
  volatile uint8_t stopRequest;
  alignas(64) uint8_t blockStates[MaxBlockCount];
};

/// What a failed check in compiled code expected.
enum class Fault : uint8_t {
  NotPair,
  NotVector,
  NotString,
  NotBytevector,
  NotCharacter,
  NotProcedure,
  NotScalarValue,
  NotByte,
  NotRecord,   ///< The detail is the type: the address of the RecordType, with Tag::Object.
  VectorIndex, ///< The detail is the index, and the value may be no vector at all. So for the next.
  BytevectorIndex,
  ArgumentCount, ///< The value is the count, as a fixnum. The detail has bit N set if N arguments are right.
  Unassigned,    ///< The value is the variable's name.
};

/// A place in the source from which code makes a call. Names are offsets into Module::text, and end with a
/// zero byte. A primitive has a site in the standard libraries under its name, as if it had been inlined.
struct Site {
  uint32_t procedure;
  uint32_t file; ///< 0 in the standard libraries.
  uint32_t line;
  uint32_t column; ///< In the standard libraries, 1 for a call of a procedure that they were given.
  uint32_t caller; ///< The site of the call that this code was inlined for, or 0.
};

/// An entry as target/call_entry.h describes it.
struct [[gnu::packed]] CallRecord {
  static constexpr const char* SectionName = "trefoil_calls";

  int32_t returnAddress; ///< Relative to this record.
  uint64_t deadSlots; ///< Bit N is set if the caller has no more use for word N + 1 below its frame record.
  uint32_t module;
  uint32_t site;
};

/// Describes one compiled module to the runtime. Each field is a word. That of a unit has the unit's name and
/// a colon as its symbol.
struct Module {
  uint64_t id;          ///< What its CallRecords have as their `module`.
  Value body;           ///< A procedure without parameters, or False if there is nothing to run.
  Module* const* units; ///< Those that it uses, then null.
  Value* globals;
  size_t globalCount;
  /// An image (image.h) of the quoted data. The count leaves out its leaves. Programs can be told not to
  /// change these words, but do.
  Value* constants;
  size_t constantWordCount;
  const char* symbols; ///< Each name follows its length, which takes four bytes.
  size_t symbolsSize;
  const char* text;
  const Site* sites; ///< The first is not used.
  /// These span the calls of all modules that were linked together.
  const CallRecord* callsBegin;
  const CallRecord* callsEnd;
  uint64_t isStarted;
};

} // namespace trefoil::datum
