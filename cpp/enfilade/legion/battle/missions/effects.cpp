// How battle cards and their tokens change the other rules.
#include "enfilade/legion/battle/missions/tokens.hpp"

namespace enfilade::legion::battle::missions {
namespace {

// Whether a unit is within range 1 of one of a side's tokens.
bool is_near_own(const Position& at, int side, TokenKind kind, int unit) {
  return any_of(at.state.mission.lying_of(kind), [&](int token) {
    return at.token(token).side == side && is_near(at, unit, token, band_length);
  });
}

bool contests_under(const Position& at, Victory victory, int unit) {
  return at.battle.mission.victory == victory &&
         any_of(points(at), [&](int point) { return at.contests(unit, point); });
}

}  // namespace

Set deployment_zones(const Position& at, int unit) {
  const std::vector<Box>& zones = at.zones(at.side_of(unit));
  const Set all = all_below(zones.size());
  if (at.battle.mission.victory != Victory::outflank) return all;
  const Set own = those(all, [&](int zone) {
    const bool is_flank = zones[zone].low.x == 0 || zones[zone].high.x == at.table().edges().high.x;
    return is_flank == at.state.mission.is_marked(unit, Assignment::vanguard);
  });
  return own != 0 ? own : all;
}

bool is_scrambled(const Position& at, int unit) {
  const int enemy = 1 - at.side_of(unit);
  return at.battle.mission.advantages[enemy] == Advantage::scrambled_orders &&
         is_near_own(at, enemy, TokenKind::scrambler, unit);
}

bool keeps_suppression(const Position& at, int unit) { return contests_under(at, Victory::cauldron, unit); }

void change_attack(const Position& at, int attacker, int defender, Attack& attack) {
  if (contests_under(at, Victory::contact, attacker) && attack.precise < max_x) ++attack.precise;
  const auto is_on_mission = [&](int unit, int near) {
    return at.keyword(unit, Keyword::complete_the_mission) > 0 &&
           is_near_own(at, at.side_of(unit), TokenKind::priority, near);
  };
  attack.attacker_mission = is_on_mission(attacker, defender) ? 1 : 0;
  attack.defender_mission = is_on_mission(defender, defender) ? 1 : 0;
}

}  // namespace enfilade::legion::battle::missions
