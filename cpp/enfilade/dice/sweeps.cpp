#include "enfilade/dice/sweeps.hpp"

#include "enfilade/dice/vector_sweeps.hpp"

namespace enfilade::dice {

int sweep_width(batch::Path path) {
  // The sweeps wait on the cache, and eight doubles were a tenth slower than four.
  return std::min(batch::doubles_in(path), 4);
}

const Sweeps& sweeps_for(const Lattice& lattice) {
  const int faces = lattice.spreads().faces();
#ifdef ENFILADE_X86_LANES
  if (lattice.width() == 4) return avx2_sweeps(faces);
#endif
#ifdef ENFILADE_PORTABLE_LANES
  if (lattice.width() == 2) return sweeps_of_width<2>(faces);
#endif
  return sweeps_of_width<1>(faces);
}

}  // namespace enfilade::dice
