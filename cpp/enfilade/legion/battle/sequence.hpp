// Where one part of the game hands over to another.
#pragma once

#include "enfilade/legion/battle/referee.hpp"

namespace enfilade::legion::battle {

// deployment.cpp: the position before anything has happened. Throws an Error if its minis do not fit.
State opening(const Battle& battle, bool swapped);

// round.cpp: declares the winner.
void finish(const Referee& referee);

// activation.cpp
void begin_activation(const Referee& referee, int unit);
void master_the_force(const Referee& referee, int unit);

// actions.cpp: notes a move action of the active unit, and the free attack that it earns.
void note_move_action(const Referee& referee);

// cards.cpp: the `use` action of an activation. Its cost is not their concern.
void offer_cards(const Position& at, int unit, Offer offer);
Refusal card_refusal(const Position& at, const Action& use);
void use_card(const Referee& referee, const Action& use);

// wounds.cpp: the unit suffers wounds next, on any of these minis.
void inflict(const Referee& referee, int unit, int wounds, int dealer = absent, Set minis = ~Set{0});

}  // namespace enfilade::legion::battle
