#include "enfilade/batch/paths.hpp"

#ifdef ENFILADE_PORTABLE_LANES
#include "enfilade/batch/lanes.hpp"
#include "enfilade/legion/attack/lane_roller.hpp"

namespace enfilade::legion {

[[gnu::flatten]] bool roll_portable(const Chunk& chunk) { return LaneRoller<batch::Lanes<16>>::roll(chunk); }

}  // namespace enfilade::legion
#endif
