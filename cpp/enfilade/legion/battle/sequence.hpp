// Where one part of the game hands over to another.
#pragma once

#include "enfilade/legion/battle/referee.hpp"

namespace enfilade::legion::battle {

// deployment.cpp: the position before anything has happened. Throws an Error if its minis do not fit.
State opening(const Battle& battle, bool swapped);

// missions/scoring.cpp: declares the winner.
void finish(const Referee& referee);

// activation.cpp
void begin_activation(const Referee& referee, int unit, bool is_extra = false);
// Compel, a speeder's compulsory move if it is still owed, and the unit's actions.
void begin_actions(const Referee& referee, int unit, bool owes_compulsory);
void master_the_force(const Referee& referee, int unit);

// actions.cpp: notes a move action of the active unit, and the free attack that it earns.
void note_move_action(const Referee& referee);

// actions.cpp: notes, before a standard move of the active unit, whether it is the full one that Ram needs.
void note_full_move(const Referee& referee, const Action& move);

// actions.cpp: all of that for a move action that it is about to make, and the end of what lasts for it.
void count_move_action(const Referee& referee, const Action& move);
// Why what the active unit has done rules out an attack action.
Refusal attack_action_refusal(const Position& at, int unit);

// suppression.cpp: how many of the tokens that a unit would lose its Danger Sense may keep.
int may_keep(const Position& at, int unit);
enum class Shedding : std::uint8_t { otherwise, rallying, end_phase };
void shed_suppression(const Referee& referee, int unit, int tokens, Shedding why = Shedding::otherwise);
void recover(const Referee& referee, int unit);

// command_cards.cpp
void reveal_card(const Referee& referee, int side);

// orders.cpp
void issue_order(const Referee& referee, int issuer, int target, bool by_card = false, Cause cause = {});

// wounds.cpp: the unit suffers wounds next, on any of these minis.
void inflict(const Referee& referee, int unit, int wounds, int dealer = absent, Set minis = ~Set{0});
// The same from the pool that is being resolved.
void inflict_by_attack(const Referee& referee, int unit, int wounds, Set minis = ~Set{0});
// The same on only one of them, which `chooser` picks.
void inflict_on_one(const Referee& referee, int unit, int wounds, int dealer, Set minis, int chooser);

}  // namespace enfilade::legion::battle
