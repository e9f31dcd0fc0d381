// Tokens that lie on the table.
#include "enfilade/legion/battle/referee.hpp"

namespace enfilade::legion::battle::procedures {

// The unit may place `count` more smoke tokens.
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
      if (!is(action, Act::mark, task.unit) || task.count == 0) return "smoke: place a token, or decline";
      if (at.state.marker_count == max_markers) return "smoke: the table holds 16 tokens at most";
      const Base leader = at.leader(task.unit);
      const Length farthest = band_length + leader.radius - Marker::radius;
      return unless(at.table().has_room({point_of(action), Marker::radius}) &&
                        geometry::distance(leader.centre, point_of(action)) <= farthest,
                    "smoke: a token needs room, wholly within range 1 of the leader");
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          referee.now.markers[referee.now.marker_count++] = {static_cast<std::int16_t>(action.x),
                                                             static_cast<std::int16_t>(action.y)};
          referee.report(EventKind::mark, action);
          if (--task.count > 0) referee.next(task);
        },
    .needs_unit = true,
};

}  // namespace enfilade::legion::battle::procedures
