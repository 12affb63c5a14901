// The standard and common POSIX headers compile together under _GNU_SOURCE, and their types and macros work.
#define _GNU_SOURCE
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#include <iso646.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <stdnoreturn.h>
#include <string.h>
#include <threads.h>
#include <time.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

#include <arpa/inet.h>
#include <byteswap.h>
#include <dirent.h>
#include <dlfcn.h>
#include <elf.h>
#include <endian.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <getopt.h>
#include <glob.h>
#include <grp.h>
#include <iconv.h>
#include <langinfo.h>
#include <libgen.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <pwd.h>
#include <regex.h>
#include <sched.h>
#include <semaphore.h>
#include <spawn.h>
#include <strings.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/types.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <syslog.h>
#include <termios.h>
#include <ucontext.h>
#include <unistd.h>

#define LAYOUT(type) printf("%s: %zu %zu\n", #type, sizeof(type), alignof(type))

static_assert(CHAR_BIT == 8 and true, "assert.h, iso646.h and stdbool.h supply these words");

int main(void) {
  LAYOUT(max_align_t);
  LAYOUT(va_list);
  LAYOUT(jmp_buf);
  LAYOUT(register_t);
  LAYOUT(siginfo_t);
  LAYOUT(ucontext_t);
  LAYOUT(pthread_mutex_t);
  LAYOUT(regex_t);
  LAYOUT(struct epoll_event);
  LAYOUT(struct stat);
  LAYOUT(struct tcphdr);
  printf("%" PRId64 " %" PRIuPTR " %d %d\n", INT64_MIN, UINTPTR_MAX, WCHAR_MAX, DBL_DIG);
  printf("%x %x %" PRIx64 "\n", htons(0x1234), bswap_32(0x01020304), be64toh(1));
  printf("%d %c %d %d\n", !!isdigit('7'), toupper('q'), WEXITSTATUS(0x2a00), S_ISDIR(S_IFDIR));

  fd_set descriptors;
  FD_ZERO(&descriptors);
  FD_SET(70, &descriptors);
  cpu_set_t processors;
  CPU_ZERO(&processors);
  CPU_SET(3, &processors);
  printf("%d %d %d\n", FD_ISSET(70, &descriptors), FD_ISSET(6, &descriptors), CPU_COUNT(&processors));

  char* copy = strdupa("99999999999999999999");
  errno = 0;
  long clamped = strtol(copy, NULL, 10);
  assert(clamped > 0);
  printf("%ld %d %d\n", clamped, errno == ERANGE, fnmatch("9*", copy, 0));
}
