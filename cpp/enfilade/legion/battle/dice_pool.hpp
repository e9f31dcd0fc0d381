// Judges a pool's outside conditions, and describes it as the keys of one Attack.
#pragma once

#include "enfilade/legion/battle/position.hpp"

namespace enfilade::legion::battle {

// Whether a guardian or Backup may help a unit. One that has Guardian needs a rule to allow it.
inline bool may_be_helped(const Position& at, int unit, Keyword rule) {
  return !has(at.battle.may_have(Keyword::guardian), unit) || !at.is_guardian(unit) ||
         at.keyword(unit, rule) > 0;
}

// For the attack's current pool.
Attack attack_of(const Position& at);
Twists twists_of(const Position& at);
// Sets the keys of that pool's guardian.
void describe_guardian(const Position& at, Attack& attack);

}  // namespace enfilade::legion::battle
