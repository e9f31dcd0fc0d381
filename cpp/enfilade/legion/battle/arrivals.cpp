#include "enfilade/legion/battle/arrivals.hpp"

#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr Length speed_1_tool = 75 * geometry::millimetre;

Set waiting_troopers(const Position& at, int unit) {
  return those(at.allies(unit) & at.battle.troopers, [&](int ally) { return at.in_reserve(ally); });
}

bool are_kin(const Profile& one, const Profile& other) {
  if (!one.fielded || !other.fielded) return false;
  const UnitCard& ours = *one.fielded->card;
  const UnitCard& theirs = *other.fielded->card;
  return ours.affiliation == theirs.affiliation &&
         (!ours.affiliation.empty() || ours.faction == theirs.faction);
}

Set party_of(const Position& at, int unit) {
  return those(waiting_troopers(at, unit), [&](int ally) {
    return scout_speed(at, ally) == 0 && are_kin(at.profile(unit), at.profile(ally));
  });
}

Set riders_for(const Position& at, int unit) {
  return those(waiting_troopers(at, unit), [&](int ally) {
    const Rank rank = at.unit(ally).rank;
    return (rank == Rank::corps || rank == Rank::special_forces) &&
           !at.keyword(ally, Keyword::no_transport) && !at.keyword(ally, Keyword::held_back) &&
           !at.state.mission.is_marked(ally, Assignment::vanguard) &&
           !any_of(at.battle.armies[at.side_of(unit)],
                   [&](int other) { return at.unit(other).passenger == ally; });
  });
}

// Whether the action picks one of these allies, or nobody.
bool picks(const Task& task, const Action& action, Set allies) {
  return is_done(action) || (is(action, Act::choose, task.unit) && has(allies, action.target));
}

}  // namespace

bool has_way_in(const Position& at, int unit, Keyword keyword) {
  if (!at.rules().units_start_in_reserve || at.keyword(unit, Keyword::held_back) > 0) return false;
  const Set parents = at.rules().cards_act_in_full ? at.profile(unit).parents & at.state.living : 0;
  return any_of(parents | only(unit), [&](int one) { return at.keyword(one, keyword) > 0; });
}

Refusal deploy_refusal(const Position& at, const Task& task, const Action& action, int highest_option) {
  if (!is(action, Act::deploy, task.unit)) return "deployment: this unit must deploy now";
  if (action.option > highest_option) return "spur: it cannot make this move faster";
  if (!at.profile(task.unit).notched && action.facing != 0) return "facing: only a notched base has one";
  return spot_refusal(at, task.unit, point_of(action));
}

void arrive(const Referee& referee, const Action& deploy, Bound bound, bool hurried) {
  referee.report(EventKind::deploy, deploy);
  if (referee.profile(deploy.unit).notched)
    referee.edit(deploy.unit).facing = static_cast<std::int16_t>(deploy.facing);
  put_down(referee, deploy.unit, point_of(deploy), absent, hurried, bound);
}

void plan_arrivals(const Referee& referee) {
  if (!referee.rules().units_start_in_reserve) return;
  for (const int side : {1 - referee.state.blue, +referee.state.blue})
    referee.next_for_each(Stage::plan_arrival, referee.army(side));
}

void order_passengers(const Referee& referee, int side) {
  if (referee.state.round != 1) return;
  referee.next_for_each(Stage::order_passenger, those(referee.army(side), [&](int unit) {
                          return referee.unit(unit).passenger != absent;
                        }));
}

void unload_next(const Referee& referee, int transport) {
  if (referee.unit(transport).passenger != absent) referee.next(referee.about(Stage::unload, transport));
}

void enter_by_grant(const Referee& referee, int unit, int speed) {
  const Rules& rules = referee.rules();
  if (rules.any_move_may_deploy && rules.units_start_in_reserve && referee.state.round > 0 && speed > 0 &&
      !is_held_back(referee, unit))
    referee.next(referee.about(Stage::granted_entry, unit, speed));
}

namespace procedures {

constexpr Procedure plan_arrival{
    .run =
        [](const Referee& referee, Task task) {
          if (referee.keyword(task.unit, Keyword::transport) && referee.in_reserve(task.unit))
            referee.next(referee.about(Stage::pick_passenger, task.unit));
          const int party = referee.keyword(task.unit, Keyword::scouting_party);
          if (party > 0 && scout_speed(referee, task.unit) > 0)
            referee.next(referee.about(Stage::lend_scout, task.unit, party));
        },
};

// `count` allies may still join.
constexpr Procedure lend_scout{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer.targets(Act::choose, task.unit, party_of(at, task.unit)); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(picks(task, action, party_of(at, task.unit)),
                        "scouting party: choose a trooper of its faction or affiliation that has no Scout");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          invoke(referee, InvokedOn::scouting_party, task.unit, action.target);
          referee.edit(action.target).lent_scout = static_cast<Count>(scout_speed(referee, task.unit));
          if (--task.count > 0) referee.next(task);
        },
    .needs_unit = true,
};

constexpr Procedure pick_passenger{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer.targets(Act::choose, task.unit, riders_for(at, task.unit)); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(picks(task, action, riders_for(at, task.unit)),
                        "transport: choose a corps or special forces trooper that may ride");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          invoke(referee, InvokedOn::transport, task.unit, action.target);
          referee.edit(task.unit).passenger = static_cast<std::int8_t>(action.target);
        },
    .needs_unit = true,
};

constexpr Procedure order_passenger{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          if (const auto passenger = at.unit(task.unit).passenger; passenger != absent)
            offer(act(Act::order, task.unit, passenger));
        },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (is_done(action)) return {};
      if (action != act(Act::order, task.unit, at.unit(task.unit).passenger))
        return "transport: it may order its passenger";
      return receiver_refusal(at, task.unit, action.target);
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (!is_done(action)) issue_order(referee, task.unit, action.target, false, Cause::transport);
        },
    .needs_unit = true,
};

constexpr Procedure unload{
    .run =
        [](const Referee& referee, Task task) {
          const auto unit = referee.unit(task.unit).passenger;
          if (unit != absent && referee.in_reserve(unit) && has(referee.state.standing, task.unit) &&
              !is_rooted(referee, unit))
            referee.next(
                Task{.stage = Stage::disembark, .side = task.side, .unit = unit, .other = task.unit});
        },
};

// `other` is the transport.
constexpr Procedure disembark{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          const Base hull = at.leader(task.other);
          const Length reach = hull.radius + at.profile(task.unit).radius + speed_1_tool - 1;
          for (int heading = 0; heading < 360; heading += 30)
            offer(move_to(at, Act::deploy, task.unit, geometry::ahead(hull.centre, heading, reach), heading));
        },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (is_done(action) && !has_option(at, task)) return {};
      if (const Refusal why = deploy_refusal(at, task, action); !why.empty()) return why;
      const Base hull = at.leader(task.other);
      const Point to = point_of(action);
      if (!within(hull, Base{to, at.profile(task.unit).radius}, speed_1_tool))
        return "transport: the passenger deploys by a speed 1 move from its base";
      return terrain_refusal(at, task.unit, Act::move, geometry::toward(hull.centre, to, hull.radius), to);
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          invoke(referee, InvokedOn::passenger, task.other, task.unit);
          referee.lose(task.unit, Token::standby);
          arrive(referee, action);
          unload_next(referee, task.unit);
          referee.next(referee.about(Stage::alert, task.unit));
        },
    .always_asked = true,
    .needs_unit = true,
};

constexpr Procedure arrive_late{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          const Point size = at.table().edges().high;
          for (int column = 1; column < 16; column += 2) {
            for (int row = 1; row < 8; row += 2) {
              const Point spot{size.x * column / 16, size.y * row / 8};
              offer(move_to(at, Act::deploy, task.unit, spot, at.forward(task.side)));
            }
          }
        },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (is_done(action) && !has_option(at, task)) return {};
      if (const Refusal why = deploy_refusal(at, task, action); !why.empty()) return why;
      const Base base{point_of(action), at.profile(task.unit).radius};
      return unless(is_within(at, task.unit, base, Bound::beyond_range_2),
                    "deployment: a unit that was held back arrives beyond range 2 of every enemy");
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          invoke(referee, Invoked::held_back, task.unit);
          arrive(referee, action, Bound::beyond_range_2);
          unload_next(referee, task.unit);
        },
    .always_asked = true,
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle
