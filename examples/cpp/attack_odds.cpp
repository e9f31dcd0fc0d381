// The exact odds of one Legion attack at best play, with no Python.
#include <cstdio>

#include "enfilade/error.hpp"
#include "enfilade/legion/attack/odds.hpp"

namespace legion = enfilade::legion;

int main() try {
  legion::Attack attack;
  attack.red = 2;
  attack.black = 3;
  attack.white = 5;
  attack.surge = legion::surge_to::hit;
  attack.aim = 2;
  attack.precise = 1;
  attack.critical = 1;
  attack.pierce = 1;

  attack.defense = legion::defense_die::red;
  attack.defense_surge = legion::surge_to::block;
  attack.terrain_cover = legion::cover_of::heavy;
  attack.dodge = 1;

  const legion::Edition rules = legion::edition_of(legion::RuleSet::current);
  enfilade::batch::Watch no_time_limit;
  const legion::Odds odds(legion::checked(attack), rules, legion::Goal{}, no_time_limit);

  int wounds = 0;
  for (const double chance : odds.pmf(legion::result::wounds)) {
    std::printf("%2d wounds %6.2f%%\n", wounds++, 100 * chance);
  }
  std::printf("Mean wounds: %.10f\n", odds.mean(legion::result::wounds));
  return 0;
} catch (const enfilade::Error& refusal) {
  std::fprintf(stderr, "error: %s\n", refusal.what());
  return 2;
}
