// Piling into a melee (page 28), and closing up after losses (page 35). A fixed rule places the minis.
#include "enfilade/legion/battle/formation.hpp"
#include "enfilade/legion/battle/movement.hpp"

namespace enfilade::legion::battle {
namespace {

Set touched_by(const Position& at, int unit, Base base) {
  return those(at.foes(unit), [&](int foe) { return at.reaches(base, foe, geometry::contact_gap); });
}

// The leader is in cohesion wherever it stands.
bool in_cohesion(const Position& at, int unit, int mini, Base spot) {
  const Base leader = at.leader(unit);
  return mini == 0 || (within(leader, spot, cohesion_of(at, unit)) &&
                       at.table().crossed(leader.centre, spot.centre, walls_to(at, unit)) == 0);
}

bool is_good(const Position& at, int unit, int mini, Base spot) {
  const auto overlaps = [&](int other) {
    const Set minis = at.unit(other).alive & ~(other == unit ? only(mini) : 0);
    return any_of(minis, [&](int next) { return overlap(spot, at.base(other, next)); });
  };
  const TerrainNow table = at.table();
  return table.edges().holds(spot) && in_cohesion(at, unit, mini, spot) &&
         !any_of(at.around(spot, 0, at.state.standing), overlaps) &&
         table.under(spot, barred_to(at, unit)) == 0 && std::has_single_bit(touched_by(at, unit, spot));
}

// The good spot against one of these enemies that is nearest to the unit's leader.
std::optional<Point> place_in_contact(const Position& at, int unit, int mini, Set foes) {
  const Length radius = at.base(unit, mini).radius;
  std::optional<Point> best;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (const int foe : Members{foes}) {
    for (const int other : Members{at.unit(foe).alive}) {
      const Base enemy = at.base(foe, other);
      for (int heading = 0; heading < 360; heading += 30) {
        const Point spot = geometry::ahead(enemy.centre, heading, radius + enemy.radius + 3);
        const std::int64_t away = distance_squared(at.leader(unit).centre, spot);
        if (away >= least || !is_good(at, unit, mini, {spot, radius})) continue;
        best = spot;
        least = away;
      }
    }
  }
  return best;
}

// Those of the minis that are free, or out of cohesion, move into contact with one of the enemies.
void press(const Referee& referee, int unit, Set minis, Set foes) {
  for (const int mini : Members{minis & referee.unit(unit).alive}) {
    const bool fights = touched_by(referee, unit, referee.base(unit, mini)) != 0;
    const bool coheres = in_cohesion(referee, unit, mini, referee.base(unit, mini));
    if (fights && coheres) continue;
    std::optional<Point> spot = place_in_contact(referee, unit, mini, foes);
    if (!spot && !fights && !coheres) {
      Formation formation(referee, unit, touched_by(referee, unit, referee.leader(unit)));
      spot = formation.next_slot(referee.unit(unit).alive & ~only(mini));
    }
    if (!spot) continue;
    referee.edit(unit).minis[mini].put(*spot);
    referee.refresh(unit);
  }
}

// Ends the melees in which no minis touch.
void part(const Referee& referee, Set units) {
  for (const int unit : Members{units}) {
    for (const int foe : Members{referee.unit(unit).melee}) {
      if (referee.any_mini(unit,
                           [&](Base mini) { return referee.reaches(mini, foe, geometry::contact_gap); }))
        continue;
      referee.edit(unit).melee &= ~only(foe);
      referee.edit(foe).melee &= ~only(unit);
    }
  }
}

}  // namespace

void pile_in(const Referee& referee, int mover, int foe) {
  press(referee, mover, ~Set{0}, only(foe));
  press(referee, foe, ~Set{0}, only(mover));
  part(referee, only(mover) | only(foe));
}

void close_up(const Referee& referee, int thinned) {
  const Set foes = referee.unit(thinned).melee;
  if (foes == 0) return;
  for (const Set minis : {only(0), ~only(0)}) {
    for (const int foe : Members{foes}) press(referee, foe, minis, referee.unit(foe).melee);
    press(referee, thinned, minis, foes);
  }
  part(referee, foes | only(thinned));
}

}  // namespace enfilade::legion::battle
