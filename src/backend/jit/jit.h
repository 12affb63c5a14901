#pragma once

#include "backend/link/link_options.h"

#include <llvm/Support/Error.h>

#include <memory>

namespace trefoil {

/// Links objects into this process. Those compiled for it need EmitOptions::forJit and -fPIC.
class Jit {
public:
  using Main = int (*)(int count, char** arguments, char** environment);

  enum class Memory : uint8_t {
    Separate, ///< Each object has pages of its own, which are given back if it is removed.
    Packed,   ///< For very many small objects that stay, in a program with one thread.
  };

  /// With `grants`, the program is a guest: of this process it sees only those, and the C library only if it
  /// links that. They must last until it has been linked.
  static llvm::Expected<std::unique_ptr<Jit>> create(const Target& target, const LinkOptions& options,
                                                     Memory memory = Memory::Separate,
                                                     const Grants* grants = nullptr);
  ~Jit();

  /// Adds the inputs and resolves every symbol that they use. Runs none of their code, except that the
  /// system starts shared libraries as it loads them. None may be LinkInput::Kind::Argument.
  llvm::Error link(llvm::ArrayRef<LinkInput> inputs);

  llvm::Expected<Main> findMain();

  /// Does what the C library does before `main`, for all that has been linked since the last call: runs its
  /// constructors, and leaves its destructors to `exit`. After this the Jit must never be destroyed.
  void start(int count, char** arguments);

  /// Calls `main` on this thread, and returns what it returns.
  static int call(Main main, int count, char** arguments);

  // For a guest.

  /// In place of `start`: runs the constructors, and leaves the destructors to ~Jit.
  void startAsGuest();
  /// Null unless a linked object defines the symbol. Any thread may ask.
  void* findOwn(llvm::StringRef symbol);
  /// Null unless one of the program's shared libraries defines it.
  void* findInLibraries(const char* symbol) const;

  // For a program that grows while it runs.

  /// Links one more object. After a failure nothing of it is left.
  llvm::Error extend(llvm::StringRef object);
  /// Frees the object that `extend` linked last. It must have no constructors, destructors or unwind tables.
  llvm::Error removeLast();
  /// Null if neither the program nor its libraries have the symbol.
  llvm::Expected<void*> find(llvm::StringRef symbol);

  /// Defines a function that only jumps to where `redirect` last pointed it.
  llvm::Error addStub(llvm::StringRef symbol);
  void redirect(llvm::StringRef stub, void* target);

private:
  struct Session;
  explicit Jit(std::unique_ptr<Session> session);

  std::unique_ptr<Session> session_;
};

} // namespace trefoil
