#include "enfilade/dice/vector_passes.hpp"

namespace enfilade::dice {

const Passes& avx2_passes(int faces, Direction direction) { return passes_of_width<4>(faces, direction); }

}  // namespace enfilade::dice
