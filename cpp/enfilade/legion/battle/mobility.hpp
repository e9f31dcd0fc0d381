// What a unit's type and keywords allow it on the move. docs/spec/legion-movement.md defines it.
#pragma once

#include "enfilade/legion/battle/referee.hpp"

namespace enfilade::legion::battle {

// The `option` of the events `invoke` and `invoke_on`.
enum class Invoked : std::uint8_t { disengage, held_back, infiltrate, reposition, spur };
enum class InvokedOn : std::uint8_t { overrun, scatter, scouting_party, transport, passenger };

inline void invoke(const Referee& referee, Invoked rule, int unit) {
  referee.report(EventKind::invoke, unit, 0, static_cast<int>(rule));
}
inline void invoke(const Referee& referee, InvokedOn rule, int unit, int target) {
  referee.report(EventKind::invoke_on, unit, target, static_cast<int>(rule));
}

inline bool must_keep_moving(const Position& at, int unit) {
  return at.keyword(unit, Keyword::speeder) > 0 || at.keyword(unit, Keyword::mobile) > 0;
}

inline bool is_rooted(const Position& at, int unit) {
  return at.keyword(unit, Keyword::stationary) > 0 || at.keyword(unit, Keyword::no_leaving) > 0;
}

// Whether a melee keeps it from moving normally.
inline bool is_held(const Position& at, int unit) {
  return at.engaged(unit) && (at.keyword(unit, Keyword::disengage) == 0 ||
                              !std::has_single_bit(at.unit(unit).melee & at.battle.lockable));
}

// Whether the active unit may make another move action.
inline bool has_a_move_left(const Position& at) {
  const int unit = at.state.activation.unit;
  return at.state.activation.chosen_moves == 0 ||
         (at.keyword(unit, Keyword::plodding) == 0 && !(at.holds_asset(unit) && must_keep_moving(at, unit)));
}

// Its speed for one move, which may set it, unless `set_to` is 0, and may bring `more` increases.
int speed_with(const Position& at, int unit, int set_to, int more);

// The enemies that the leader's base passes over on its way to a point, if the unit might overrun them.
Set passed_over(const Position& at, int unit, Point to);

// The attacker may draw the defender's minis toward a point next, if the pool has Scatter.
void scatter_next(const Referee& referee, int defender);

}  // namespace enfilade::legion::battle
