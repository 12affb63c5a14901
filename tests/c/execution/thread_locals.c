// Each thread gets its own freshly initialised, correctly aligned copy of every thread-local object.
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>

enum { THREADS = 3 };

extern _Thread_local int counter;
static __thread long zeroed[100];
static _Thread_local _Alignas(64) struct {
  const char* label;
  double scale;
} settings = {"initial", 1.5};
_Thread_local int counter = 100;

static pthread_barrier_t all_written;
static char reports[THREADS][80];
static int* main_counter;

static int calls(void) {
  static _Thread_local int count;
  return ++count;
}

static void* work(void* argument) {
  int id = (intptr_t)argument;
  for (int i = 0; i <= id; i++) counter += calls();
  zeroed[99] += id;
  settings.scale *= id;
  pthread_barrier_wait(&all_written);
  volatile uintptr_t address = (uintptr_t)&settings;
  snprintf(reports[id], sizeof reports[id], "%d %ld %s %g, misaligned by %d, main has %d", counter,
           zeroed[99], settings.label, settings.scale, (int)(address % 64), *main_counter);
  return (void*)(intptr_t)calls();
}

int main(void) {
  counter = 7;
  zeroed[99] = 8;
  settings.label = "changed";
  main_counter = &counter;

  pthread_t threads[THREADS];
  pthread_barrier_init(&all_written, NULL, THREADS);
  for (intptr_t id = 0; id < THREADS; id++) pthread_create(&threads[id], NULL, work, (void*)id);
  for (int id = 0; id < THREADS; id++) {
    void* result;
    pthread_join(threads[id], &result);
    printf("%s, returned %d\n", reports[id], (int)(intptr_t)result);
  }
  printf("%d %ld %s %g %d\n", counter, zeroed[99], settings.label, settings.scale, calls());
}
