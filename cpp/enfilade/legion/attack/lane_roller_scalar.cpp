#include "enfilade/legion/attack/lane_roller.hpp"

namespace enfilade::legion {

bool roll_scalar(const Chunk& chunk) { return LaneRoller<Count>::roll(chunk); }

}  // namespace enfilade::legion
