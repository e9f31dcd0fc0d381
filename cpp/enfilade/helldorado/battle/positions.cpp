// The members of Battle that measure: where a unit may stand and move, and what it can see and shoot.
#include <algorithm>
#include <limits>

#include "enfilade/helldorado/battle/battle.hpp"

namespace enfilade::helldorado {

int Battle::nearest(const State& state, int index, Set among) const {
  int found = no_unit;
  Length least = std::numeric_limits<Length>::max();
  for (const int other : Members{among}) {
    const Length gap = geometry::gap(base(state, index), base(state, other));
    found = gap < least ? other : found;
    least = std::min(gap, least);
  }
  return found;
}

geometry::Box Battle::deployment_zone(const State& state, int index) const {
  const Point corner = plan_.table.edges().high;
  if (2 * state.units[index].at.y < corner.y) return {{}, {corner.x, corner.y / 4}};
  return {{0, corner.y - corner.y / 4}, corner};
}

Refusal Battle::refuse_place(const State& state, int index, Point at) const {
  const geometry::Base there = base_at(index, at);
  if (!plan_.table.has_room(there)) return "movement: a base must be on the table and off impassable ground";
  for (const int other : Members{state.standing & ~only(index)}) {
    if (geometry::overlap(there, base(state, other))) return "movement: bases cannot overlap";
  }
  return {};
}

Refusal Battle::refuse_move(const State& state, int index, Point to, Length allowance) const {
  const geometry::Table& ground = plan_.table;
  const auto [from, radius] = base(state, index);
  if (!ground.edges().holds({to, radius})) return "movement: a base must stay on the table";
  const std::int64_t length_squared = geometry::distance_squared(from, to);
  if (length_squared > geometry::squared(allowance)) return "movement: that is farther than the unit can go";
  if (const Refusal refusal = refuse_place(state, index, to); !refusal.empty()) return refusal;
  if (teleports(state, index)) return {};
  if (ground.crossed(from, to, ground.with(geometry::Going::impassable), radius) != 0) {
    return "movement: impassable terrain is in the way";
  }
  if (length_squared > geometry::squared(allowance / rules().difficult_divisor) &&
      ground.crossed(from, to, ground.with(geometry::Going::difficult), radius) != 0) {
    return "movement: that is too far through difficult terrain";
  }
  const Set obstacles = rules().move_through_allies ? enemies(state, index) : state.standing & ~only(index);
  for (const int obstacle : Members{obstacles}) {
    const geometry::Base other = base(state, obstacle);
    if (geometry::passes_within(from, to, other.centre, radius + other.radius)) {
      return "movement: another unit is in the way";
    }
  }
  return {};
}

bool Battle::in_reach(const State& state, int index, int target, Length range) const {
  const geometry::Base from = base(state, index);
  const geometry::Base to = base(state, target);
  return geometry::within(from, to, range) && plan_.table.in_sight(from, to, screens_);
}

bool Battle::can_target(const State& state, int shooter, int target) const {
  return (state.contacts[target] == 0 || rules().shoot_into_melee) &&
         in_reach(state, shooter, target, unit(shooter).range);
}

bool Battle::may_skip(const State& state, int shooter, int target) const {
  if (state.contacts[target] != 0) return true;
  if (cover(state, shooter, target) >= std::max(1, protection(state, target))) return true;
  for (const int other : Members{state.standing}) {
    if (state.contacts[other] != 0 && geometry::passes_within(state.units[shooter].at, state.units[target].at,
                                                              state.units[other].at, traits_[other].radius)) {
      return true;
    }
  }
  return false;
}

int Battle::cover(const State& state, int shooter, int target) const {
  const geometry::Base sheltered = base(state, target);
  int best = 0;
  for (const int piece : Members{plan_.table.crossed(state.units[shooter].at, sheltered.centre, covering_)}) {
    if (plan_.table.piece(piece).within(sheltered, rules().cover_reach * geometry::inch))
      best = std::max(best, plan_.cover_pr[piece]);
  }
  return best;
}

void Battle::place(State& state, int index, Point at) const {
  remove(state, index, Status::standing);
  state.units[index].at = at;
  state.standing |= only(index);
  if (!state.units[index].activated) state.waiting |= only(index);
  state.contacts[index] = touched(state, base_at(index, at), enemies(state, index));
  for (const int enemy : Members{state.contacts[index]}) state.contacts[enemy] |= only(index);
}

void Battle::remove(State& state, int index, Status status) const {
  for (const int enemy : Members{state.contacts[index]}) state.contacts[enemy] &= ~only(index);
  state.contacts[index] = 0;
  state.units[index].status = status;
  state.standing &= ~only(index);
  state.waiting &= ~only(index);
  state.fallen = status == Status::fallen ? state.fallen | only(index) : state.fallen & ~only(index);
}

}  // namespace enfilade::helldorado
