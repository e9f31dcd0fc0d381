// From two units and some weapons to an Attack. Attacks by name and battles both form their pools here.
#pragma once

#include <array>
#include <span>

#include "enfilade/legion/attack/attack.hpp"
#include "enfilade/legion/attack/edition.hpp"
#include "enfilade/legion/cards/cards.hpp"

namespace enfilade::legion {

// A unit as one attack finds it.
struct Combatant {
  KeywordValues keywords;  // with all that abilities have given it
  Tokens tokens{};         // with any that it may borrow
  Count type = unit_type::trooper;
  DefenseDie defense = DefenseDie::none;
  AttackSurge attack_surge = AttackSurge::none;
  DefenseSurge defense_surge = DefenseSurge::none;
  int courage = 0;
  int wounds = 0;  // on its living minis
  int minis_lost = 0;
  bool engaged = false;

  [[nodiscard]] int count(Token token) const { return tokens[static_cast<int>(token)]; }
};

// One weapon in a pool.
struct WeaponUse {
  Dice dice;
  const KeywordValues* keywords = nullptr;
  int copies = 0;   // the minis that add it
  int targets = 1;  // the defending minis that those see, summed, for Spray
};

struct Engagement {
  const Combatant& attacker;
  const Combatant& defender;
  const Edition& edition;
  std::span<const WeaponUse> weapons;
  bool melee = false;
  int band = 0;        // 0 unless it is a ranged attack
  bool moved = false;  // in this activation, a pivot included
  bool rams = false;   // it has made the move that Ram needs
  bool weak_point = false;
};

// A weapon's own keywords act on its dice in two stages. First, the dice of all its copies:
Dice dice_before_upgrades(const Engagement& engagement, const WeaponUse& weapon);
// Then how many dice of each copy are upgraded, by one effect after another.
std::array<int, 2> upgrades_of(const Engagement& engagement, const WeaponUse& weapon);
// Moves up to `count` different dice up a colour, at most `whites` of them white.
Dice upgraded(Dice dice, int count, int whites = unlimited);
// Both stages for every weapon, with white dice upgraded first.
Dice weapon_dice(const Engagement& engagement);

// The best half of a melee weapon's dice, rounded up.
Dice thrown(Dice dice);

// The attack, from the dice that the weapons bring. The caller adds what only it knows: cover, smoke, Backup,
// the size of the defender, and any guardian.
Attack form_attack(const Engagement& engagement, Dice dice);
void add_guardian(Attack& attack, const Combatant& unit);

int tenacity_dice(const Engagement& engagement);
// `form_attack` cuts a pool and its keywords down to what an Attack holds. This throws an Error if it had to.
void require_uncut(const Engagement& engagement, Dice dice, const Attack& attack);

}  // namespace enfilade::legion
