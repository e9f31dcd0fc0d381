// The abilities that cards name by a keyword. They are data too, in the words of docs/abilities.md.
#pragma once

#include <span>

#include "enfilade/legion/battle/rules.hpp"
#include "enfilade/legion/cards/cards.hpp"

namespace enfilade::legion::battle {

// Whether this, among an upgrade's `effects`, stands for an ability and not for a keyword of the unit.
bool names_ability(Keyword effect);
Ability effect_ability(const PrintedKeyword& effect, const UpgradeCard& card, const Rules& rules);

// A unit has the ability while it has the keyword.
struct KeywordAbility {
  Keyword keyword;
  Ability ability;
};

// Actions, events and saved states hold a row's number.
std::span<const KeywordAbility> keyword_abilities();

}  // namespace enfilade::legion::battle
