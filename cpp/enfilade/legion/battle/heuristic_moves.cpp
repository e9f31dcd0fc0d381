// Where the heuristic player sends a unit.
#include "enfilade/legion/battle/heuristic.hpp"
#include "enfilade/legion/battle/movement.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr Length crowding = 5 * geometry::inch;  // the detour that each spare ally at an objective is worth
constexpr Length worth_of_cover = 3 * geometry::inch;  // the ground that a unit gives up for it
constexpr int widest_bend = 44;

}  // namespace

int Heuristic::nearest_foe(int to) const {
  int nearest = absent;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (const int foe : Members{foes(to)}) {
    const std::int64_t away = distance_squared(state.extents[to].centre, state.extents[foe].centre);
    nearest = away < least ? foe : nearest;
    least = std::min(least, away);
  }
  return nearest;
}

// The nearest point of interest that needs the unit or, with none, its favourite range from the nearest
// enemy.
Heuristic::Goal Heuristic::goal(int threat) const {
  const Base here = leader(me_);
  Goal wish{.place = battle.table.edges().centre()};
  if (battle.mission.points_of_interest.empty() || keyword(me_, Keyword::speeder)) {
    if (threat == absent) return wish;
    wish.place = leader(threat).centre;
    wish.slack =
        here.radius + profile(threat).radius +
        std::max(appraisal_.favourite_band(me_, threat) * band_length - geometry::inch, geometry::inch);
    wish.reached =
        distance_squared(here.centre, wish.place) <= geometry::squared(wish.slack + geometry::inch);
    return wish;
  }
  Length cheapest = std::numeric_limits<Length>::max();
  for (const int index : Members{state.mission.lying_of(TokenKind::point)}) {
    const PointOfInterest& point = battle.mission.points_of_interest[index];
    const Base marker = token(index).base();
    const Length away = geometry::distance(here.centre, marker.centre);
    if (away - point.worth * crowding >= cheapest) continue;
    int spare = 0;
    for (const int ally : Members{allies(me_) & state.standing}) {
      spare += distance_squared(state.extents[ally].centre, marker.centre) < geometry::squared(away) ? 1 : 0;
    }
    spare -= std::popcount(around(marker, half_band, foes(me_)));
    const Length cost = away + (std::max(spare, 0) - point.worth) * crowding;
    if (cost >= cheapest) continue;
    cheapest = cost;
    wish = {marker.centre, marker.radius + here.radius + half_band / 2, true,
            within(marker, here, half_band)};
  }
  return wish;
}

bool Heuristic::prefers_melee(int foe) const {
  return !keyword(foe, Keyword::immune_melee) && worth_of_attack(foe, 0) >= 1.3F * worth_of_attack(foe, 1);
}

// One move into contact, if melee is clearly better than a shot.
Heuristic::Idea Heuristic::charge(int foe) const {
  if (foe == absent || has(unit(me_).melee, foe) || speed(me_) <= 0) return std::nullopt;
  const bool can_follow_up =
      state.activation.actions > 1 || keyword(me_, Keyword::charge) || keyword(me_, Keyword::relentless);
  if (!can_follow_up || !prefers_melee(foe)) return std::nullopt;
  const Base here = leader(me_);
  const Point contact = geometry::contact_point(here.centre, here.radius, nearest_mini(here.centre, foe));
  if (distance_squared(here.centre, contact) > geometry::squared(profile(me_).travel(speed(me_))))
    return std::nullopt;
  const int facing = geometry::bearing(here.centre, contact);
  const Idea run = if_legal(move_to(*this, Act::move, me_, contact, facing));
  return run ? run : if_legal(move_to(*this, Act::jump, me_, contact, facing));
}

// A unit whose move comes with an attack runs down the best prey that its remaining moves can reach.
Heuristic::Idea Heuristic::hunt() const {
  if ((!keyword(me_, Keyword::charge) && !keyword(me_, Keyword::relentless)) || unit(me_).melee != 0 ||
      speed(me_) <= 0)
    return std::nullopt;
  const Base here = leader(me_);
  const int moves = state.activation.actions + (state.activation.free_move ? 1 : 0);
  const Length reach = moves * profile(me_).travel(speed(me_));
  Set prey = those(around(here, reach, foes(me_)),
                   [&](int foe) { return reaches(here, foe, reach) && prefers_melee(foe); });
  while (prey != 0) {
    int foe = first_of(prey);
    for (const int other : Members{prey})
      foe = worth_of_attack(other, 0) > worth_of_attack(foe, 0) ? other : foe;
    prey &= ~only(foe);
    if (const Idea contact = charge(foe)) return contact;
    if (moves < 2) continue;
    const Base nearest = nearest_mini(here.centre, foe);
    const Goal beside{.place = nearest.centre, .slack = here.radius + nearest.radius + geometry::inch};
    if (const Idea closer = advance(beside, absent, speed(me_))) return closer;
  }
  return std::nullopt;
}

// A pivot toward a place that lies more than `beyond` degrees off the unit's facing.
Heuristic::Idea Heuristic::turn_to(Point place, int beyond) const {
  if (!profile(me_).notched) return std::nullopt;
  const int facing = unit(me_).facing;
  const int turn = geometry::turn_between(facing, geometry::bearing(leader(me_).centre, place));
  if (std::abs(turn) <= beyond) return std::nullopt;
  return if_legal(act(Act::pivot, me_, Point{}, geometry::turned(facing, std::clamp(turn, -90, 90))));
}

// A move behind a piece, as the threat sees it, that ends no farther from the goal than `at_worst`.
Heuristic::Idea Heuristic::take_cover(const Goal& goal, int threat, Length travel, Length at_worst) const {
  const Base here = leader(me_);
  const Point danger = leader(threat).centre;
  Idea found;
  for (const int index :
       Members{battle.shelters & table().near(Box::around(here.centre, here.centre, travel))}) {
    const geometry::Piece& piece = table().piece(index);
    const Base outline = table().outline(index);
    if (!within(outline, {goal.place}, at_worst)) continue;
    const Point edge = piece.box.nearest(geometry::toward(outline.centre, danger, -outline.radius));
    const bool may_enter = piece.radius > 0 && piece.going != geometry::Going::impassable;
    const Point spot = geometry::toward(edge, danger, may_enter ? 0 : -(piece.radius + 2 * here.radius));
    const Length left = geometry::distance(spot, goal.place);
    if (left > at_worst || distance_squared(here.centre, spot) > geometry::squared(travel)) continue;
    if (const Idea move = if_legal(act(Act::move, me_, spot, 0))) {
      found = move;
      at_worst = left;
    }
  }
  return found;
}

Heuristic::Idea Heuristic::advance(const Goal& goal, int threat, int speed) const {
  if (speed <= 0 || goal.reached) return std::nullopt;
  const Profile& own = profile(me_);
  const Point here = leader(me_).centre;
  const Length away = geometry::distance(here, goal.place);
  const Length stride = std::min(own.travel(speed) - 1, away - goal.slack);
  if (stride <= 0) return std::nullopt;
  if (!own.notched && threat != absent) {
    const bool arrives = goal.is_objective && away - stride <= goal.slack + half_band / 2;
    const Length at_worst = arrives ? goal.slack + half_band / 2
                                    : std::min(away - stride + worth_of_cover, away - geometry::inch);
    if (const Idea sheltered = take_cover(goal, threat, own.travel(speed), at_worst)) return sheltered;
  }

  const int facing = unit(me_).facing;
  const int widest = !own.notched                                         ? 180
                     : rules().free_turn && !must_keep_moving(*this, me_) ? 3 * widest_bend
                                                                          : widest_bend;
  const int turn = geometry::turn_between(facing, geometry::bearing(here, goal.place));
  if (std::abs(turn) > widest + 20) return turn_to(goal.place, 0);
  const Length short_stride = std::min(own.travel(std::max(speed - 1, 1)) - 1, stride * 3 / 4);
  for (const int swerve : {0, 25, -25, 50, -50, 80, -80}) {
    const int heading =
        geometry::turned(facing, own.notched ? std::clamp(turn + swerve, -widest, widest) : turn + swerve);
    for (const Length length : {stride, short_stride}) {
      const Point to = geometry::ahead(here, heading, length);
      // A notched unit ends with its guns as near to the threat as the move allows.
      const int glance = own.notched && threat != absent
                             ? geometry::turn_between(heading, geometry::bearing(to, leader(threat).centre))
                             : 0;
      const int ending = geometry::turned(heading, std::clamp(glance, -widest_bend, widest_bend));
      if (const Idea move = if_legal(move_to(*this, Act::move, me_, to, ending))) return move;
      if (const Idea jump = keyword(me_, Keyword::jump) ? if_legal(move_to(*this, Act::jump, me_, to, ending))
                                                        : std::nullopt)
        return jump;
    }
  }
  return std::nullopt;
}

}  // namespace enfilade::legion::battle
