// What a mission makes worth doing, so that a player needs no case for each card. Worths are rough, in
// victory points.
#pragma once

#include <optional>

#include "enfilade/legion/battle/referee.hpp"

namespace enfilade::legion::battle::missions {

// A place that is worth standing at.
struct Stake {
  Base place;
  Length reach = half_band;  // from its edge to the leader's base
  float held = 0;            // a round, if the side holds it
  float denied = 0;          // and what the enemy then goes without, besides losing its own hold
  bool by_majority = true;   // otherwise one unit is enough
  int token = absent;        // for Position::contesting, if it is one
};

struct Stakes {
  static constexpr int most = 16;

  std::array<Stake, most> all;
  int size = 0;

  [[nodiscard]] const Stake* begin() const { return all.data(); }
  [[nodiscard]] const Stake* end() const { return all.data() + size; }
};

// What one lying token is worth to a side. With a unit, what only that unit can do there counts too.
Stake stake_in(const Position& at, int token, int side, int unit = absent);
// Every place that is worth something, the points of interest first.
Stakes stakes_for(const Position& at, int side, int unit = absent);

// What defeating an enemy would earn a unit, or cost the enemy, beyond the enemy's points.
float price_on(const Position& at, int enemy, int unit);

// What an action is worth to the side that is deciding, where `done` is 0. It knows claim, operate and
// remove_token, which offer_token_actions lists, and the answers to the mission's own questions. Anything
// else is 0.
float worth_of(const Position& at, const Action& action);

// The best legal answer, if the question is one of the mission's own.
std::optional<Action> answer(const Position& at);
// In a choice of action: the best legal action on a token, if one is worth an action or is free.
std::optional<Action> token_action(const Position& at);

}  // namespace enfilade::legion::battle::missions
