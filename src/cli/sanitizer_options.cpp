// For a Trefoil that is itself built with AddressSanitizer, while LLVM's libraries are not.

/// LLVM's allocators poison memory in their headers, which its libraries would never unpoison. LLVM replaces
/// a thread's stack for signals, which the sanitizer would then free as its own. Faults are for the REPL and
/// for Scheme to handle.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] const char* __asan_default_options() {
  return "allow_user_poisoning=0:use_sigaltstack=0:handle_segv=0:detect_stack_use_after_return=0";
}
