#include "enfilade/batch/paths.hpp"

#ifdef ENFILADE_PORTABLE_LANES
#include "enfilade/batch/lanes.hpp"
#include "enfilade/legion/attack/best_lane_roller.hpp"

namespace enfilade::legion {

[[gnu::flatten]] bool roll_portable(const Chunk& chunk) { return LaneRoller<batch::Lanes<16>>::roll(chunk); }
[[gnu::flatten]] void roll_best_portable(const Chunk& chunk) {
  BestLaneRoller<batch::Lanes<16>>::roll(chunk);
}

}  // namespace enfilade::legion
#endif
