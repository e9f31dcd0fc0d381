// Judges a pool's outside conditions, and describes it as the keys of one Attack.
#pragma once

#include "enfilade/legion/battle/position.hpp"

namespace enfilade::legion::battle {

// The token that a clone would borrow from this one: the first kind if it has any, or else a surge.
inline Token token_lent(const Position& at, int lender, Token first) {
  return at.unit(lender).count(first) > 0 ? first : Token::surge;
}

// For the attack's current pool.
Attack attack_of(const Position& at);
// Sets the keys of that pool's guardian.
void describe_guardian(const Position& at, Attack& attack);

}  // namespace enfilade::legion::battle
