// The keywords that act after a move or move the enemy: Reposition, Overrun and Scatter.
#include "enfilade/legion/battle/mobility.hpp"

#include "enfilade/legion/battle/declare.hpp"
#include "enfilade/legion/battle/movement.hpp"

namespace enfilade::legion::battle {
namespace {

// The weapons that would join the unit's next overrun.
Set overrunning_weapons(const Position& at, int unit) {
  if (!has(at.state.standing, unit) || !at.is_activating(unit) || at.is_waiting(Stage::next_pool) ||
      at.keyword(unit, Keyword::no_attacks) > 0)
    return 0;
  return those(at.profile(unit).overruns & at.working_weapons(unit), [&](int index) {
    const Weapon& weapon = at.profile(unit).weapons[index];
    return weapon.keywords[Keyword::overrun] > at.state.activation.overruns &&
           (weapon.card == absent || !has(at.unit(unit).exhausted, weapon.card)) &&
           (weapon.mini == absent || has(at.unit(unit).alive, weapon.mini));
  });
}

Set overrun_targets(const Position& at, const Task& task) {
  return overrunning_weapons(at, task.unit) == 0 ? 0 : task.among & at.foes(task.unit);
}

// Moves one mini to the slot in cohesion that is nearest to a point.
void draw_toward(const Referee& referee, int unit, int mini, Point point) {
  Formation formation(referee, unit, 0);
  const Base leader = referee.leader(unit);
  std::optional<Point> best;
  while (const std::optional<Point> slot = formation.next_slot(referee.unit(unit).alive & ~only(mini))) {
    if (within(leader, Base{*slot, leader.radius}, cohesion_of(referee, unit)) &&
        (!best || distance_squared(*slot, point) < distance_squared(*best, point)))
      best = slot;
  }
  if (best) referee.edit(unit).minis[mini].put(*best);
}

}  // namespace

int speed_with(const Position& at, int unit, int set_to, int more) {
  if (at.keyword(unit, Keyword::no_moves) > 0) return 0;
  const int set = set_to > 0 ? set_to : at.keyword(unit, Keyword::set_speed);
  const int raised = (set > 0 ? set : at.profile(unit).speed) + more + at.keyword(unit, Keyword::faster);
  const int reductions = at.keyword(unit, Keyword::slower) + at.unit(unit).count(Token::immobilize);
  return std::max(std::min(raised, top_speed) - reductions, 0);
}

Set passed_over(const Position& at, int unit, Point to) {
  if (at.profile(unit).overruns == 0) return 0;
  const Base leader = at.leader(unit);
  return those(at.foes(unit), [&](int foe) {
    return at.any_mini(foe, [&](Base mini) {
      return geometry::passes_within(leader.centre, to, mini.centre, leader.radius + mini.radius);
    });
  });
}

void scatter_next(const Referee& referee, int defender) {
  const Profile& profile = referee.profile(defender);
  if (!profile.is_trooper() || profile.notched || referee.unit(defender).melee != 0 ||
      referee.minis_left(defender) < 2 || !referee.rules().cards_act_in_full)
    return;
  const Salvo& salvo = referee.state.attack;
  const std::vector<Weapon>& weapons = referee.profile(salvo.unit).weapons;
  const auto scatters = [&](int weapon) {
    return salvo.pools[salvo.current].copies[weapon] > 0 && weapons[weapon].keywords[Keyword::scatter] > 0;
  };
  if (referee.keyword(salvo.unit, Keyword::scatter) > 0 || any_of(all_below(weapons.size()), scatters))
    referee.next(Task{.stage = Stage::scatter, .side = referee.side_of(salvo.unit), .unit = defender});
}

namespace procedures {

constexpr Procedure reposition{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer_moves(at, own_mover(at, task.unit), Act::pivot, offer); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          if (kind_of(action) == Act::pivot) return move_refusal(at, own_mover(at, task.unit), action);
          return unless(is_done(action), "reposition: pivot the unit, or decline");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          invoke(referee, Invoked::reposition, task.unit);
          make_move(referee, own_mover(referee, task.unit), action);
        },
    .needs_unit = true,
};

// The unit has passed over those `among`.
constexpr Procedure overrun{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer.targets(Act::attack, task.unit, overrun_targets(at, task)); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(is_done(action) || (action == act(Act::attack, task.unit, action.target) &&
                                            has(overrun_targets(at, task), action.target)),
                        "overrun: attack a unit that the move passed over, or decline");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          const Set weapons = overrunning_weapons(referee, task.unit);
          ++referee.now.activation.overruns;
          invoke(referee, InvokedOn::overrun, task.unit, action.target);
          begin_overrun(referee, task.unit, action.target, weapons);
        },
    .needs_unit = true,
};

constexpr Procedure scatter{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          for (int heading = 0; heading < 360; heading += 45)
            offer(act(Act::place, task.unit, geometry::ahead(at.leader(task.unit).centre, heading, 1000), 0));
        },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(is_done(action) || (is(action, Act::place, task.unit) &&
                                            at.table().edges().holds({point_of(action)})),
                        "scatter: name a point on the table to draw the minis toward, or decline");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          invoke(referee, InvokedOn::scatter, referee.state.attack.unit, task.unit);
          for (const int mini : Members{referee.unit(task.unit).alive & ~only(0)})
            draw_toward(referee, task.unit, mini, point_of(action));
          referee.refresh(task.unit);
        },
    .always_asked = true,
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle
