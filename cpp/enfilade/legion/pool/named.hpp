// Attacks between cards: the best pool of one unit against another, and how it came about.
#pragma once

#include "enfilade/batch/watch.hpp"
#include "enfilade/legion/cards/card_set.hpp"
#include "enfilade/legion/pool/account.hpp"

namespace enfilade::legion::named {

struct Formed {
  Attack attack;        // checked, and ready for `Odds` or a roll
  Situation situation;  // with the edition, and the range that was taken
  std::string title;    // "Stormtroopers against Rebel Troopers at range 3", if a CardSet found the units
  std::vector<std::string> pool;   // the weapons, and each change with the card behind it
  std::vector<std::string> notes;  // about the defender; `account.notes()` has the rest
  Account account;
};

// Both players choose for the mean wounds at best play. Throws an Error if the attack cannot be made.
Formed form(const Units& units, const Options& options, batch::Watch& watch);

// The same for a scenario in which any side may have a `unit`, and a list of `upgrades`.
Formed form(const CardSet& cards, const Data& scenario, batch::Watch& watch);

struct WeaponOnOffer {
  std::string name;
  std::string card;      // the upgrade behind it, if there is one
  std::string obstacle;  // why it cannot be used, if it cannot
};

// The attacker's weapons, as a Pick numbers them.
std::vector<WeaponOnOffer> weapons_on_offer(const Units& units, const Options& options);

}  // namespace enfilade::legion::named
