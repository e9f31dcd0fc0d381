// What the mission's own files share: measuring and moving tokens, and the questions about them.
#pragma once

#include "enfilade/legion/battle/missions/missions.hpp"

namespace enfilade::legion::battle::missions {

using geometry::Piece;

// territory.cpp
constexpr Piece shape_of(Base base) { return {{base.centre, base.centre}, base.radius}; }
Length gap(const Piece& one, const Piece& other);
bool is_in(const Position& at, int side, const Piece& shape);
bool is_wholly_in(const Position& at, int side, const Piece& shape);
bool is_in_contested(const Position& at, const Piece& shape);
// The side that secures a token that these units contest, or absent.
int securer(const Position& at, Set contesting);
inline bool secures(const Position& at, int side, int token) {
  return securer(at, at.contesting(token)) == side;
}
inline bool is_near(const Position& at, int unit, int token, Length reach) {
  return has(at.state.standing, unit) && at.reaches(at.token(token).base(), unit, reach);
}
// Whether a bunker is in the half of the table that a side attacks.
inline bool is_enemy_bunker(const Position& at, int side, int token) {
  return (2 * at.token(token).y > at.table().edges().high.y) == (side == at.state.blue);
}

inline Set points(const Position& at) { return at.state.mission.lying_of(TokenKind::point); }
inline Set marked(const Position& at, Set among, Assignment mark) {
  return those(among, [&](int unit) { return at.state.mission.is_marked(unit, mark); });
}
inline Set held_by(const Position& at, Set units) {
  return those(all_below(at.state.mission.token_count), [&](int token) {
    return at.token(token).status == TokenStatus::held && has(units, at.token(token).holder);
  });
}
inline std::array<int, 2> blue_first(const Position& at) { return {at.state.blue, 1 - at.state.blue}; }

// An action about a token, by a unit or a side.
inline Action about_token(const Position& at, Act kind, int by, int token, Point place = {}, int facing = 0) {
  return {static_cast<std::int32_t>(kind),
          by,
          static_cast<int>(at.token(token).kind),
          token,
          place.x,
          place.y,
          facing};
}
inline void report(const Referee& referee, EventKind kind, Action action) {
  action.kind = static_cast<std::int32_t>(kind);
  referee.report(action);
}

// loose_pieces.cpp: how many bases, meetings or barricades the mission may put down.
int spare_pieces(const Mission& mission, TokenKind kind);

// putting.cpp
int add_token(const Referee& referee, TokenKind kind, int side = absent);
void lay(const Referee& referee, int side, int token, Point place, int facing = 0);
void remove(const Referee& referee, int token);
// The side puts down so many new tokens next.
void put_new(const Referee& referee, int side, TokenKind kind, int number = 1);
// The sides take turns, from blue, to shift these points of interest next.
void shift_in_turns(const Referee& referee, Set first_sides, Set second_sides);

// set_up.cpp
void mark(const Referee& referee, int unit, Assignment what);
void assign(const Referee& referee, int side, Assignment what, int number, Set among, bool may = false);

// token_actions.cpp
bool may_carry(const Position& at, int unit, TokenKind kind);

// The `option` of an advantage that has a choice.
enum AdvantageOption : std::uint8_t { for_clones = 1, for_vehicles, to_aim_and_dodge, to_recover };

// advantages.cpp: the side may use its advantage on so many of these units next.
void offer_advantage(const Referee& referee, int side, int number, Set among);

// strikes.cpp: each side may put its strike token down next.
void call_strikes(const Referee& referee);
// The units that a strike would hit. A strafing run's line ends at `end`.
Set struck_by(const Position& at, const MissionToken& strike, Point end);
bool is_armoured(const Position& at, int unit);

}  // namespace enfilade::legion::battle::missions
