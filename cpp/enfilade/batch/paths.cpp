#include "enfilade/batch/paths.hpp"

#include <cstdlib>

#include "enfilade/error.hpp"

namespace enfilade::batch {

bool is_available(Path path) {
#ifdef ENFILADE_X86_LANES
  if (path == Path::avx2) return __builtin_cpu_supports("avx2");
  if (path == Path::avx512) {
    static const bool is_wanted = std::getenv("ENFILADE_NO_AVX512") == nullptr;
    return is_wanted && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  }
#endif
#ifdef ENFILADE_PORTABLE_LANES
  if (path == Path::portable) return true;
#endif
  return path == Path::scalar;
}

Path fastest_path() {
  static const Path fastest = [] {
    for (const Path path : {Path::avx512, Path::avx2, Path::portable}) {
      if (is_available(path)) return path;
    }
    return Path::scalar;
  }();
  return fastest;
}

void require_available(Path path) {
  if (!is_available(path)) throw Error("lanes", "this build or this CPU does not have that path");
}

}  // namespace enfilade::batch
