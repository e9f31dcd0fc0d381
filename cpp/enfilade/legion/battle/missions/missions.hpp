// Where the rest of the game hands over to the mission.
#pragma once

#include "enfilade/legion/battle/referee.hpp"

namespace enfilade::legion::battle::missions {

// loose_pieces.cpp: adds a piece to the table for each that the mission may put down, and notes the loose
// ones.
void add_loose_pieces(Battle& battle);
// Works out again what the state derives from the tokens.
void refresh(const Referee& referee);

// set_up.cpp: the points of interest, before any unit is placed.
void lay_points(const Referee& referee);

// putting.cpp: if the game has come to a pause, the first dropped asset is put down next, or else Extreme
// Discipline is offered.
void catch_up(const Referee& referee);

// token_actions.cpp
constexpr bool is_token_action(Act kind) {
  return kind == Act::claim || kind == Act::operate || kind == Act::remove_token;
}
void offer_token_actions(const Position& at, int unit, Offer offer);
Refusal token_action_refusal(const Position& at, const Action& action);
constexpr bool is_free(const Action& action) {
  const auto kind = static_cast<TokenKind>(action.target);
  return kind_of(action) == Act::claim && (kind == TokenKind::scanner || kind == TokenKind::bomb);
}
void take_token_action(const Referee& referee, const Action& action);

// reactions.cpp
void round_starts(const Referee& referee);
void activation_ends(const Referee& referee, int unit);
void gained_suppression(const Referee& referee, int unit);
void drop_assets(const Referee& referee, int unit);
void defeated_by(const Referee& referee, int unit, int dealer);

// effects.cpp
// The zones by which a unit may deploy, as a set of its side's.
Set deployment_zones(const Position& at, int unit);
bool is_scrambled(const Position& at, int unit);
bool keeps_suppression(const Position& at, int unit);
void change_attack(const Position& at, int attacker, int defender, Attack& attack);

// advantages.cpp: the keywords that battle cards give, and then what comes next at these times.
std::vector<Keyword> keywords_given(const Mission& mission);
int keyword_given(const Position& at, int unit, Keyword keyword);
void orders_begin(const Referee& referee, int side);
void ordered(const Referee& referee, int unit);
void command_phase_ends(const Referee& referee);
void activation_starts(const Referee& referee, int unit);

// scoring.cpp: the strikes and the scoring of an End Phase come next.
void score_next(const Referee& referee);
bool is_decided(const Position& at);

// checks.cpp, for a state from outside.
std::string_view problem(const Position& at);
bool is_sound(const Position& at, const Task& task, bool on_top);

}  // namespace enfilade::legion::battle::missions
