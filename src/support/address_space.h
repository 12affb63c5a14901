#pragma once

#include <algorithm>
#include <cstddef>
#include <sys/resource.h>

namespace trefoil {

/// Reserving address space costs nothing, except under `ulimit -v`. Then only a part of that is taken.
inline size_t affordableReservation(size_t wanted, size_t partsOfLimit) {
  constexpr size_t Granule = size_t{1} << 20;
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  return std::min<size_t>(wanted, limit.rlim_cur / partsOfLimit / Granule * Granule);
}

} // namespace trefoil
