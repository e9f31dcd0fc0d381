// The tokens that a unit may spend in an attack besides its own: stored, in stock, or an ally's.
#pragma once

#include "enfilade/legion/battle/referee.hpp"

namespace enfilade::legion::battle {

// In these, `first` is an aim for the attacker and a dodge for the defender. Both also spend surges.

// Settles who shares tokens with the unit in the current pool.
void find_lenders(const Referee& referee, int unit, Token first);
// Its own tokens, with all that it may borrow.
Tokens purse_of(const Position& at, int unit, Token first);
// The kind of its one borrowed token.
Token token_lent(const Position& at, int unit, int lender, Token first);
void spend(const Referee& referee, int unit, Token first, Token token, int spent);

}  // namespace enfilade::legion::battle
