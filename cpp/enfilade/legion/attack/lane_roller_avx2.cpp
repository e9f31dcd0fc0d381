#include "enfilade/batch/lanes.hpp"
#include "enfilade/legion/attack/best_lane_roller.hpp"

namespace enfilade::legion {

// Flattened, so that no function built for these instructions is left for other files to link to.
[[gnu::flatten]] bool roll_avx2(const Chunk& chunk) { return LaneRoller<batch::Lanes<32>>::roll(chunk); }
[[gnu::flatten]] void roll_best_avx2(const Chunk& chunk) { BestLaneRoller<batch::Lanes<32>>::roll(chunk); }

}  // namespace enfilade::legion
