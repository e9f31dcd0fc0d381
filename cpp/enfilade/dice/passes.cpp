#include "enfilade/dice/passes.hpp"

#include "enfilade/dice/vector_passes.hpp"

namespace enfilade::dice {

const Passes& passes_for([[maybe_unused]] int width, int faces, Direction direction) {
#ifdef __EMSCRIPTEN__
  return passes_of_width<2>(faces, direction);  // its only path, and the module must stay small
#else
#ifdef ENFILADE_X86_LANES
  if (width == 8) return avx512_passes(faces, direction);
  if (width == 4) return avx2_passes(faces, direction);
#endif
#ifdef ENFILADE_PORTABLE_LANES
  if (width == 2) return passes_of_width<2>(faces, direction);
#endif
  return passes_of_width<1>(faces, direction);
#endif
}

}  // namespace enfilade::dice
