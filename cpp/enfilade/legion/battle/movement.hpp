// Which moves are legal, which are put on the menu, and what a move does.
#pragma once

#include <optional>

#include "enfilade/legion/battle/formation.hpp"
#include "enfilade/legion/battle/mobility.hpp"

namespace enfilade::legion::battle {

// How far off its facing the menu sends a notched base. It turns by twice as much.
inline constexpr std::array bends{0, 22, -22, 44, -44};

// The circumstances of a move.
struct Mover {
  int unit = 0;
  int speed = 0;
  bool may_touch = true;
  bool pushed = false;  // being engaged does not stop it
  bool compulsory = false;
  bool is_action = false;  // or a reaction, which is a free one
  bool full_pivot = false;
  bool unhindered = false;  // difficult ground does not slow it
  bool own = false;         // its speed is the unit's, and not one that it was granted
  bool scouts = false;
  bool spurs = false;  // its speed has Spur's increase
  int jump = 0;        // in place of its own Jump
};

// The `option` of a move that uses Spur.
inline constexpr int with_spur = 1;

// A move at the unit's own speed.
inline Mover own_mover(const Position& at, int unit) {
  return {.unit = unit,
          .speed = at.speed(unit),
          .full_pivot = at.keyword(unit, Keyword::full_pivot) != 0,
          .own = true};
}

// What a leader meets on a straight line and at its end.
struct Landing {
  Refusal refusal;
  int foe = absent;
  Set displaced = 0;
  Set displaced_leaders = 0;
};

// move_legality.cpp

// The speed of a kind of move, before difficult ground.
int speed_of(const Position& at, const Mover& mover, Act kind);
// The same move with Spur, if that would make it faster.
std::optional<Mover> spurred(const Position& at, const Mover& mover, Act kind);
// Whether Reposition may turn the unit before or after this kind of move.
bool may_reposition(const Position& at, const Mover& mover, Act kind);
// Whether a notched base can make the move, given so many quarter turns besides the free one.
bool steers(const Position& at, const Action& move, int quarters);
// Whether the unit can make this kind of move at all.
Refusal kind_refusal(const Position& at, const Mover& mover, Act kind);
// How far the leader may go on this line, which difficult ground may shorten.
Length travel_along(const Position& at, const Mover& mover, Act kind, Point from, Point to);
// Whether a move of this length must keep every mini out of difficult ground.
bool is_hurried(const Position& at, const Mover& mover, Act kind, Length length);
// Whether a kind of move sets off Agile and Tactical.
bool is_standard(const Position& at, Act kind);
// Whether the line is short enough, with `used` of the travel already gone, and no terrain bars it.
Refusal line_refusal(const Position& at, const Mover& mover, Act kind, Point from, Point to, Length used = 0);
// The second of those alone.
Refusal terrain_refusal(const Position& at, int unit, Act kind, Point from, Point to, int jump = 0);
Landing landing(const Position& at, const Mover& mover, Act kind, Point to);
// All of these, and the rules of facing.
Refusal move_refusal(const Position& at, const Mover& mover, const Action& move);
// Whether the unit's leader may be put down here.
Refusal spot_refusal(const Position& at, int unit, Point spot);

// The action that takes a unit to a point. Only a notched unit takes the facing.
inline Action move_to(const Position& at, Act kind, int unit, Point to, int facing) {
  return act(kind, unit, to, at.profile(unit).notched ? facing : 0);
}

void offer_moves(const Position& at, const Mover& mover, Act kind, Offer offer);

// make_move.cpp

// Makes a legal move or pivot, and reports it as `event`.
void make_move(const Referee& referee, const Mover& given, const Action& move, EventKind event);
inline void make_move(const Referee& referee, const Mover& mover, const Action& move) {
  const bool strafes = kind_of(move) == Act::strafe;
  make_move(referee, mover, move, strafes ? EventKind::strafe : static_cast<EventKind>(move.kind));
}
// Takes the suppression token that Spur costs.
void spur(const Referee& referee, int unit);
// Standby reactions come next, and the tokens of Agile and Tactical before or after them.
void follow_entry(const Referee& referee, int unit);
// Runs for the nearest edge, and says whether the unit moved.
bool flee(const Referee& referee, int unit);

// formation.cpp

// Puts the leader on the table at a point, and the other minis around it. They may touch only this foe.
void put_down(const Referee& referee, int unit, Point leader, int foe = absent, bool hurried = false,
              Bound bound = Bound::none);

// melee.cpp

// A melee has begun.
void pile_in(const Referee& referee, int mover, int foe);
// A unit has lost minis, so it and those that it is fighting fill the gaps.
void close_up(const Referee& referee, int thinned);

}  // namespace enfilade::legion::battle
