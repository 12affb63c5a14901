#pragma once

#include <mutex>
#include <string>

namespace trefoil {

/// The cores that one call of the driver may keep busy, besides that of the thread which makes it. Under make
/// they are the jobserver's tokens.
class Cores {
public:
  /// `limit` counts the first thread too. With 0 the machine decides, or a `make -j` that runs this process.
  explicit Cores(unsigned limit = 0) : limit_(limit) {}
  Cores(const Cores&) = delete;
  Cores& operator=(const Cores&) = delete;
  ~Cores();

  /// Never waits.
  bool tryTake();
  void giveBack();
  /// Runs `wait`, and meanwhile lets others have the caller's core.
  template <typename Wait> void lendWhile(Wait wait) {
    changeBusy(-1);
    wait();
    changeBusy(1);
  }

private:
  void discover();
  void changeBusy(int change);

  std::mutex mutex_;
  unsigned limit_;
  bool isDiscovered_ = false;
  int busy_ = 1;
  int jobserver_ = -1;
  std::string tokens_; ///< Make wants back the very bytes that it gave.
};

} // namespace trefoil
