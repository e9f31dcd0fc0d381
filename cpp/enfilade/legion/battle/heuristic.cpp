#include "enfilade/legion/battle/heuristic.hpp"

#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/missions/stakes.hpp"

namespace enfilade::legion::battle {

// The legal option with the highest score. Legality costs more than a score, so the favourite is tried first.
Heuristic::Idea Heuristic::best(auto&& score) const {
  Idea found;
  std::int64_t top = 0;
  bool careful = false;
  auto weigh = [&](const Action& action) {
    const std::int64_t value = score(action);
    if ((found && value <= top) || (careful && !if_legal(action))) return;
    found = action;
    top = value;
  };
  procedure_.offer(*this, task_, Offer(weigh));
  if (!found || if_legal(*found)) return found;
  found.reset();
  careful = true;
  procedure_.offer(*this, task_, Offer(weigh));
  return found;
}

// Ordered units wait, since they can be had at any time. The dearest of them goes first.
Heuristic::Idea Heuristic::take_turn() const {
  if (const Idea draw = if_legal(act(Act::draw))) return draw;
  return best([&](const Action& action) {
    return kind_of(action) == Act::activate ? profile(action.unit).points : -1;
  });
}

// Units deploy opposite the points of interest in turn, or spread along the middle of the table.
Heuristic::Idea Heuristic::take_station() const {
  const auto& points = battle.mission.points_of_interest;
  const Point corner = battle.table.edges().high;
  const int place = std::popcount(battle.armies[task_.side] & all_below(me_));
  const Point station = points.empty() ? Point{corner.x * (2 + place * 3 % 7) / 10, corner.y / 2}
                                       : table().outline(points[place % points.size()].piece).centre;
  return best([&](const Action& deploy) { return -distance_squared(point_of(deploy), station); });
}

// A speeder heads for the enemy, but leaves itself room for the next move.
Heuristic::Idea Heuristic::fly() const {
  const int threat = nearest_foe(me_);
  const Point prey = threat == absent ? battle.table.edges().centre() : leader(threat).centre;
  const Length travel = profile(me_).travel(top_speed);
  return best([&](const Action& move) {
    const Point beyond = geometry::ahead(point_of(move), move.facing, travel);
    const bool cornered = !table().has_room({beyond, profile(me_).radius});
    return -geometry::distance(beyond, prey) - (cornered ? 2 * travel : 0);
  });
}

Heuristic::Idea Heuristic::idea() const {
  const auto dearest_unit = [&](const Action& action) {
    return starts_ability(kind_of(action)) ? -1 : profile(action.unit).points;
  };
  const auto dearest_target = [&](const Action& action) {
    return starts_ability(kind_of(action)) ? -1 : profile(action.target).points;
  };
  switch (task_.stage) {
    case Stage::actions:
      if (const Idea deed = missions::token_action(*this)) return deed;
      return next_action();
    case Stage::form:
      return next_weapon();
    case Stage::react:
    case Stage::granted_attack:
      return best_attack();
    case Stage::turn:
      return take_turn();
    case Stage::deploy:
    case Stage::enter:
    case Stage::infiltrate:
    case Stage::granted_entry:
    case Stage::disembark:
    case Stage::arrive_late:
      return take_station();
    case Stage::scout:
      return advance(goal(nearest_foe(me_)), nearest_foe(me_),
                     std::min(keyword(me_, Keyword::scout), top_speed));
    case Stage::compulsory:
      return fly();
    case Stage::command:
      return best([&](const Action& play) {
        return battle.hands[task_.side][play.option].returns ? -1
                                                             : battle.hands[task_.side][play.option].orders;
      });
    case Stage::pick:
    case Stage::nominate:
    case Stage::promote:
      return best(dearest_unit);
    case Stage::orders:
    case Stage::entourage:
    case Stage::coordinate:
    case Stage::choose_subject:
    case Stage::lend_scout:
    case Stage::pick_passenger:
    case Stage::order_passenger:
    case Stage::joint_order:
    case Stage::overrun:
      return best(dearest_target);
    case Stage::may_use:
      return battle.abilities[task_.ability].worth > 0 ? AbilityUse(*this, task_).action() : Idea();
    case Stage::choose_step:
      return best([&](const Action& choice) {
        const int benefit = battle.abilities[task_.ability].steps[task_.step + choice.option].benefit;
        return side_of(task_.other) == task_.side ? benefit : -benefit;
      });
    case Stage::granted_move:
      if (engaged(me_) || speed(me_) <= 0) return std::nullopt;
      return advance(goal(nearest_foe(me_)), nearest_foe(me_), std::min(task_.count, top_speed));
    case Stage::bounty:
      return best([&](const Action& choice) { return -profile(choice.target).health; });
    case Stage::inspire:
      return best(
          [&](const Action& choice) { return unit(choice.target).order == Order::activated ? 0 : 1; });
    case Stage::compel:
      return goal(nearest_foe(me_)).reached ? Idea() : act(Act::accept, me_);
    case Stage::defend:
      return best([&](const Action& action) { return kind_of(action) == Act::guard ? 1 : 0; });
    case Stage::casualty:  // heavy weapons stand next to the leader, and plain minis last
      return best([](const Action& pick) { return pick.option; });
    case Stage::choke:
      return best([](const Action& pick) { return pick.option == 0 ? -max_minis : -pick.option; });
    case Stage::destroy_weapon:
      return best([&](const Action& pick) {
        const auto [red, black, white] = profile(me_).weapons[pick.option].dice;
        return profile(me_).weapons[pick.option].longest > 0 ? 3 * red + 2 * black + white : 0;
      });
    case Stage::tow:
      return best([&](const Action& pivot) {
        const int threat = geometry::bearing(leader(me_).centre, leader(state.attack.unit).centre);
        return std::abs(geometry::turn_between(threat, pivot.facing));
      });
    case Stage::scatter:  // toward the attacker, and so out of cover
      return best([&](const Action& draw) {
        return -distance_squared(point_of(draw), leader(state.attack.unit).centre);
      });
    case Stage::push:
      return best([&](const Action& move) {
        return distance_squared(point_of(move), leader(state.activation.unit).centre);
      });
    default:
      return missions::answer(*this);
  }
}

Action Heuristic::decide() const {
  if (const Idea action = idea(); action && (task_.stage != Stage::granted_move || if_legal(*action)))
    return *action;
  if (const Idea done = if_legal(act(Act::done))) return *done;
  return best([](const Action& /*action*/) { return 0; }).value_or(act(Act::done));
}

}  // namespace enfilade::legion::battle
