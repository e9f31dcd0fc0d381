// The keywords that choose how a unit deploys; passengers, and units that are held back.
#pragma once

#include "enfilade/legion/battle/movement.hpp"

namespace enfilade::legion::battle {

// Its Scout, with any that a Scouting Party has lent it.
inline int scout_speed(const Position& at, int unit) {
  return std::min(at.keyword(unit, Keyword::scout) + at.unit(unit).lent_scout, top_speed);
}

inline bool is_held_back(const Position& at, int unit) {
  return at.rules().units_start_in_reserve && at.in_reserve(unit) && at.keyword(unit, Keyword::held_back) > 0;
}

// Whether it has Infiltrate or Prepared Position, of its own or as a detachment.
bool has_way_in(const Position& at, int unit, Keyword keyword);

// Whether the action deploys the task's unit on a free spot.
Refusal deploy_refusal(const Position& at, const Task& task, const Action& action, int highest_option = 0);
void arrive(const Referee& referee, const Action& deploy, Bound bound = Bound::none, bool hurried = false);

// Each of these comes next: the choices of Scouting Party and Transport; round 1's orders to passengers; the
// passenger of a unit that has deployed; and the entry of a unit in reserve that has been granted a move.
void plan_arrivals(const Referee& referee);
void order_passengers(const Referee& referee, int side);
void unload_next(const Referee& referee, int transport);
void enter_by_grant(const Referee& referee, int unit, int speed);

}  // namespace enfilade::legion::battle
