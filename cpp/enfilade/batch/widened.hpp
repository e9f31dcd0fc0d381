#pragma once

#include "enfilade/batch/paths.hpp"

namespace enfilade::batch {

#ifdef ENFILADE_X86_LANES
template <class Work>
[[gnu::target("avx2"), gnu::flatten]] void with_avx2(const Work& work) {
  work();
}

template <class Work>
[[gnu::target("avx512f,avx512bw,avx512dq,avx512vl"), gnu::flatten]] void with_avx512(const Work& work) {
  work();
}
#endif

// Runs plain loops, compiled again for wider vectors where the CPU has them. The loops must work
// element by element, so that the width cannot change a result.
template <class Work>
void widened([[maybe_unused]] Path path, const Work& work) {
#ifdef ENFILADE_X86_LANES
  if (path == Path::avx512) return with_avx512(work);
  if (path == Path::avx2) return with_avx2(work);
#endif
  work();
}

template <class Work>
void widened(const Work& work) {
  widened(fastest_path(), work);
}

}  // namespace enfilade::batch
