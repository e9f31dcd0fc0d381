#include "enfilade/dice/vector_passes.hpp"

namespace enfilade::dice {

const Passes& avx512_passes(int faces, Direction direction) { return passes_of_width<8>(faces, direction); }

}  // namespace enfilade::dice
