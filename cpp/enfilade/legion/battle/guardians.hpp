// Guardian X (page 50): who may take hits for a defender, and what it costs them.
#pragma once

#include "enfilade/legion/battle/referee.hpp"

namespace enfilade::legion::battle {

// The allies whose cards let them guard this unit.
Set guardians_of(const Position& at, int defender);
Refusal guard_refusal(const Position& at, int guardian, int defender);

// Takes a pool whose defense dice are about to be rolled back to the roll of its new guardian.
void step_in(const Referee& referee);

// These two follow the guardian's roll.
void spend_guardian_tokens(const Referee& referee);
void wound_guardian(const Referee& referee);

}  // namespace enfilade::legion::battle
