#include "enfilade/legion/battle/formation.hpp"

#include "enfilade/legion/battle/movement.hpp"

namespace enfilade::legion::battle {

using geometry::Going;

Set walls_to(const Position& at, int unit) {
  const TerrainNow table = at.table();
  const Set solid = at.battle.barriers[0];
  return solid & ~those(solid & ~table.with(Going::impassable),
                        [&](int piece) { return table.piece(piece).height <= at.profile(unit).height; });
}

Set barred_to(const Position& at, int unit) {
  const TerrainNow table = at.table();
  const bool keeps_off = at.rules().barricades_bar_troopers && at.profile(unit).is_trooper();
  return table.solid() | (keeps_off ? table.with(geometry::Kind::barricade) : 0);
}

bool is_within(const Position& at, int unit, Base base, Bound bound) {
  if (bound == Bound::beyond_range_2)
    return !any_of(at.foes(unit), [&](int foe) { return at.reaches(base, foe, 2 * band_length); });
  return bound == Bound::none || std::ranges::any_of(at.zones(at.side_of(unit)), [&](const Box& zone) {
           return bound == Bound::wholly_home ? zone.holds(base)
                                              : overlap(Base{zone.nearest(base.centre)}, base);
         });
}

Formation::Formation(const Position& at, int unit, Set foes, bool hurried, Bound bound)
    : at_(at),
      unit_(unit),
      leader_(at.leader(unit)),
      shunned_(at.foes(unit) & ~foes),
      barred_(barred_to(at, unit) | (hurried ? at.battle.table.with(Going::difficult) : 0)),
      walls_(walls_to(at, unit)),
      bound_(bound) {}

std::optional<Point> Formation::next_slot(Set placed) {
  while (true) {
    if (++slot_ >= 6 * ring_) {
      if (ring_ == rings_) return std::nullopt;
      open_ring();
    }
    const int heading = (at_.unit(unit_).facing + 90 + 60 * slot_ / ring_) % 360;
    const Point spot = geometry::ahead(leader_.centre, heading, reach_);
    if (is_good({spot, leader_.radius}, placed)) return spot;
  }
}

void Formation::give_up_cohesion() {
  barred_ = barred_to(at_, unit_);
  walls_ = 0;
  bound_ = Bound::none;
  rings_ = 32;
  ring_ = 0;
}

void Formation::open_ring() {
  constexpr Length spacing = 2 * geometry::millimetre;
  slot_ = 0;
  reach_ = ++ring_ * (2 * leader_.radius + spacing);
  neighbours_ = at_.around(leader_, reach_ + 2 * geometry::contact_gap, ~only(unit_));
  pieces_ =
      barred_ & at_.table().near(Box::around(leader_.centre, leader_.centre, reach_ + leader_.radius + 1));
}

bool Formation::is_good(Base spot, Set placed) const {
  const TerrainNow table = at_.table();
  const auto obstructs = [&](int index) {
    const geometry::Piece& piece = table.piece(index);
    return piece.overlaps(spot) || (has(walls_, index) && piece.crossed(leader_.centre, spot.centre));
  };
  const auto crowds = [&](int other) {
    return at_.any_mini(
        other, [&](Base mini) { return has(shunned_, other) ? touching(spot, mini) : overlap(spot, mini); });
  };
  return table.edges().holds(spot) && !any_of(pieces_, obstructs) && !any_of(neighbours_, crowds) &&
         !any_of(placed, [&](int mini) { return overlap(spot, at_.base(unit_, mini)); }) &&
         is_within(at_, unit_, spot, bound_);
}

void put_down(const Referee& referee, int unit, Point leader, int foe, bool hurried, Bound bound) {
  Unit& moved = referee.edit(unit);
  moved.minis[0].put(leader);
  Formation formation(referee, unit, foe == absent ? 0 : only(foe), hurried, bound);
  Set placed = 0;
  for (const int mini : Members{moved.alive & ~only(0)}) {
    std::optional<Point> slot = formation.next_slot(placed);
    if (!slot && referee.rules().no_mini_is_crowded_out) {
      formation.give_up_cohesion();
      slot = formation.next_slot(placed);
    }
    if (slot) {
      moved.minis[mini].put(*slot);
      placed |= only(mini);
    } else {
      moved.minis[mini].health = 0;
      referee.report(EventKind::casualty, unit, 0, mini);
    }
  }
  referee.set_presence(unit, Presence::table);
}

}  // namespace enfilade::legion::battle
