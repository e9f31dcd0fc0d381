// Only the leader's move is measured. The other minis take the first good slots on rings around it.
#pragma once

#include <optional>

#include "enfilade/legion/battle/position.hpp"

namespace enfilade::legion::battle {

// The pieces that a unit cannot simply walk across.
Set walls_to(const Position& at, int unit);
// The pieces that its minis cannot stand on.
Set barred_to(const Position& at, int unit);

// How far a mini may stand from its leader.
inline Length cohesion_of(const Position& at, int unit) {
  return at.keyword(unit, Keyword::wide_cohesion) > 0 ? band_length : half_band;
}

// Where a way of deploying keeps a unit's minis.
enum class Bound : std::uint8_t { none, partly_home, wholly_home, beyond_range_2 };
bool is_within(const Position& at, int unit, Base base, Bound bound);

class Formation {
 public:
  // The minis may touch only these `foes`. After a `hurried` move they keep out of difficult ground.
  Formation(const Position& at, int unit, Set foes, bool hurried = false, Bound bound = Bound::none);

  // The next good slot, if there is one. `placed` are the unit's minis that already stand.
  std::optional<Point> next_slot(Set placed);
  // Starts again from the leader, for the minis that must stand wherever there is room.
  void give_up_cohesion();

 private:
  void open_ring();
  [[nodiscard]] bool is_good(Base spot, Set placed) const;

  Position at_;
  int unit_;
  Base leader_;
  Set shunned_;
  Set barred_;
  Set walls_;
  Bound bound_;
  int rings_ = 8;
  int ring_ = 0;
  int slot_ = 0;
  Length reach_ = 0;
  Set neighbours_ = 0;
  Set pieces_ = 0;
};

}  // namespace enfilade::legion::battle
