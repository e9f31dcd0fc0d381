// What to do with attack dice as they fell.
#pragma once

#include <vector>

#include "enfilade/legion/attack/solution.hpp"

namespace enfilade::legion {

struct Advice {
  // Keeping the roll and every reroll on offer, best first.
  std::vector<Solution::Option> options;
  // The rest of step 4, if the roll is kept.
  Choice<Count> convert;
  Choice<Count> improve;
  bool snipe = false;
};

// The attack must be checked, and hold the tokens that are still unspent.
Advice advise(const Attack& attack, const Edition& edition, const Roll<Count>& roll, int at_least,
              batch::Watch& watch);

}  // namespace enfilade::legion
