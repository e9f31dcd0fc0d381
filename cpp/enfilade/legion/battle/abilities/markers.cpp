// Tokens that abilities put on the table: smoke, graffiti and charges.
#include "enfilade/legion/battle/abilities/steps.hpp"
#include "enfilade/legion/battle/declare.hpp"

namespace enfilade::legion::battle {

void change_markers(const Doing& doing) {
  const Referee& referee = doing.referee;
  if (doing.what.verb == Verb::place_bounty) {
    referee.edit(doing.subject).bounty = true;
    referee.report(EventKind::bounty, doing.task.unit, doing.subject);
  } else if (doing.what.verb != Verb::detonate) {
    if (has(referee.state.standing, doing.subject)) doing.ask(Stage::place_marker, doing.owner());
  } else if (!referee.is_waiting(Stage::next_pool)) {
    referee.next(Task{.stage = Stage::choose_object,
                      .side = doing.task.side,
                      .unit = doing.task.unit,
                      .count = doing.amount,
                      .step = doing.step});
  }
}

Set charges_of(const Position& at, const AbilityUse& use) {
  return those(use.own_weapons() == 0 ? 0 : all_below(at.state.marker_count), [&](int marker) {
    return at.state.markers[marker].kind == Marker::Kind::charge &&
           at.state.markers[marker].card == use.ability.card;
  });
}

void set_off(const Referee& referee, const AbilityUse& use, int charge) {
  auto& markers = referee.now.markers;
  const Base blast = markers[charge].base();
  std::shift_left(markers.begin() + charge, markers.end(), 1);
  markers.back() = {};
  --referee.now.marker_count;
  referee.report(EventKind::detonate, act(Act::mark, use.self, blast.centre, 0));
  referee.next(Task{.stage = Stage::blast,
                    .unit = use.self,
                    .count = first_of(use.own_weapons()),
                    .among = those(referee.state.standing,
                                   [&](int unit) { return referee.reaches(blast, unit, band_length); })});
}

namespace procedures {

// Those `among` have yet to defend against the unit's weapon `count`.
constexpr Procedure blast{
    .run =
        [](const Referee& referee, Task task) {
          const Set left = task.among & referee.state.standing;
          if (left == 0) return;
          task.among = left & (left - 1);
          referee.next(task);
          begin_detonation(referee, task.unit, first_of(left), task.count);
        },
};

// The unit may place `count` more tokens.
constexpr Procedure place_marker{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          for (const Length length : {600, 1300}) {
            for (int heading = 0; heading < 360; heading += 45)
              offer(act(Act::mark, task.unit, geometry::ahead(at.leader(task.unit).centre, heading, length),
                        0));
          }
        },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (is_done(action)) return {};
      if (!is(action, Act::mark, task.unit) || task.count == 0) return "tokens: place one, or decline";
      if (at.state.marker_count == max_markers) return "tokens: the table holds 16 at most";
      const Base leader = at.leader(task.unit);
      const Length farthest = band_length + leader.radius - Marker::radius;
      return unless(at.table().has_room({point_of(action), Marker::radius}) &&
                        geometry::distance(leader.centre, point_of(action)) <= farthest,
                    "tokens: each needs room, wholly within range 1 of the leader");
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          constexpr std::array events{EventKind::mark, EventKind::graffiti, EventKind::charge};
          const int kind =
              static_cast<int>(step_behind(referee, task).verb) - static_cast<int>(Verb::place_smoke);
          referee.now.markers[referee.now.marker_count++] = {
              static_cast<std::int16_t>(action.x), static_cast<std::int16_t>(action.y),
              static_cast<Marker::Kind>(kind), static_cast<Count>(task.side),
              static_cast<std::int16_t>(use_behind(referee).ability.card)};
          referee.report(events[kind], action);
          if (--task.count > 0) referee.next(task);
        },
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle
