// FLAGS: -pthread -latomic
// The three families of atomic builtins, on objects of every shape, and under contention.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

#define UPDATE(call, object)                                 \
  do {                                                       \
    const double result = call;                              \
    printf("%s: %g then %g\n", #call, result, (double)object); \
  } while (0)

struct three { char bytes[3]; };
struct large { long words[5]; };

#define EXERCISE(type, member)                                                                           \
  do {                                                                                                   \
    type first = {{1, 2, 3}}, second = {{4, 5, 6}}, seen = second, plain = first;                        \
    _Atomic type object;                                                                                 \
    atomic_init(&object, first);                                                                         \
    printf("%d", atomic_compare_exchange_strong(&object, &seen, second));                                \
    printf(" %d", atomic_compare_exchange_strong(&object, &seen, second));                               \
    printf(" %d", (int)atomic_exchange(&object, first).member[2]);                                       \
    printf(" %d", (int)atomic_load(&object).member[2]);                                                  \
    __atomic_exchange(&plain, &second, &seen, __ATOMIC_ACQ_REL);                                         \
    printf(" %d", __atomic_compare_exchange(&plain, &seen, &first, 0, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)); \
    __atomic_store(&plain, &seen, __ATOMIC_RELEASE);                                                     \
    __atomic_load(&plain, &first, __ATOMIC_ACQUIRE);                                                     \
    printf(" %d\n", (int)first.member[1]);                                                               \
  } while (0)

enum { Threads = 4, Rounds = 5000 };
static atomic_flag lock = ATOMIC_FLAG_INIT;
static long guarded, added, swapped;

static void *work(void *order) {
  for (int i = 0; i < Rounds; ++i) {
    while (atomic_flag_test_and_set_explicit(&lock, memory_order_acquire)) sched_yield();
    ++guarded;
    atomic_flag_clear_explicit(&lock, memory_order_release);
    __atomic_fetch_add(&added, 2, (long)order);
    long old = __atomic_load_n(&swapped, __ATOMIC_RELAXED);
    while (!__atomic_compare_exchange_n(&swapped, &old, old + 3, 1, __ATOMIC_RELEASE, __ATOMIC_RELAXED)) {}
  }
  return 0;
}

int main(void) {
  signed char small = 100;
  unsigned short middle = 0xf0f0;
  float real = 1.5f;
  _Bool truth = 0;
  UPDATE(__atomic_add_fetch(&small, 100, __ATOMIC_RELAXED), small);
  UPDATE(__atomic_fetch_max(&small, 3, __ATOMIC_SEQ_CST), small);
  UPDATE(__atomic_min_fetch(&middle, -1, __ATOMIC_SEQ_CST), middle);
  UPDATE(__atomic_nand_fetch(&middle, 0xff, __ATOMIC_CONSUME), middle);
  UPDATE(__atomic_sub_fetch(&real, 0.25f, __ATOMIC_SEQ_CST), real);
  UPDATE(__atomic_exchange_n(&truth, 7, __ATOMIC_SEQ_CST), truth);
  UPDATE(__sync_xor_and_fetch(&middle, 0x101), middle);
  UPDATE(__sync_fetch_and_or(&small, 64), small);
  UPDATE(__sync_val_compare_and_swap(&small, 67, -1), small);
  UPDATE(__sync_bool_compare_and_swap(&small, 67, 0), small);
  UPDATE(__sync_lock_test_and_set(&middle, 9), middle);
  UPDATE((__sync_lock_release(&middle), __sync_synchronize(), 0), middle);
  UPDATE(__atomic_test_and_set(&middle, __ATOMIC_ACQUIRE), middle);
  UPDATE((__atomic_clear(&truth, __ATOMIC_RELEASE), 0), truth);

  // The standard's pointers move by elements, and GCC's by bytes.
  int numbers[8], *cursor = numbers;
  _Atomic(int *) standard = numbers + 4;
  atomic_fetch_sub(&standard, 3);
  printf("%td %td\n", atomic_load(&standard) - numbers, __atomic_add_fetch(&cursor, 8, __ATOMIC_SEQ_CST) - numbers);

  EXERCISE(struct three, bytes);
  EXERCISE(struct large, words);
  printf("%d %d %d %d\n", __atomic_always_lock_free(8, 0), __atomic_always_lock_free(3, 0),
         atomic_is_lock_free(&standard), __atomic_is_lock_free(40, 0));

  pthread_t threads[Threads];
  for (long i = 0; i < Threads; ++i) pthread_create(&threads[i], 0, work, (void *)(i + 2));
  for (int i = 0; i < Threads; ++i) pthread_join(threads[i], 0);
  atomic_thread_fence(memory_order_acquire);
  atomic_signal_fence(memory_order_relaxed);
  printf("%ld %ld %ld\n", guarded, added, swapped);
}
