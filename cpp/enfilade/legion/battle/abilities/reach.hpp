// What an ability could ever touch, judged before the battle by what is printed.
#pragma once

#include "enfilade/legion/battle/ability_index.hpp"

namespace enfilade::legion::battle {

struct Reach {
  const std::vector<Profile>& units;
  const AbilityIndex& index;

  [[nodiscard]] Set army(int side) const;
  [[nodiscard]] Set its(const HeldAbility& ability) const;
  [[nodiscard]] Set subjects(const HeldAbility& ability, const Subject& subject) const;
  // The most lasting effects that the index's abilities could need at once.
  [[nodiscard]] int most_modifiers(const Hands& hands) const;
};

Set units_where(const std::vector<Profile>& units, auto&& test) {
  Set found = 0;
  for (int unit = 0; unit < std::ssize(units); ++unit) found |= test(units[unit]) ? only(unit) : 0;
  return found;
}

}  // namespace enfilade::legion::battle
