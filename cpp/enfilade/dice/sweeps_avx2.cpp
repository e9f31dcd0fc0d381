#include "enfilade/dice/vector_sweeps.hpp"

namespace enfilade::dice {

const Sweeps& avx2_sweeps(int faces) { return sweeps_of_width<4>(faces); }

}  // namespace enfilade::dice
