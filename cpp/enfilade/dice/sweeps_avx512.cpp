#include "enfilade/dice/vector_sweeps.hpp"

namespace enfilade::dice {

const Sweeps& avx512_sweeps(int faces) { return sweeps_of_width<8>(faces); }

}  // namespace enfilade::dice
