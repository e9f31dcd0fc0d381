// Declaring an attack: its defenders, and the weapons in each pool.
#pragma once

#include "enfilade/legion/battle/referee.hpp"

namespace enfilade::legion::battle {

// The `option` of an attack that spends an aim on Long Shot.
inline constexpr int with_long_shot = 1;

inline bool is_melee(const Position& at, int unit, int target) {
  return has(at.unit(unit).melee, target) && !at.keyword(target, Keyword::immune_melee);
}

inline Set defenders_of(const Salvo& salvo) {
  Set defenders = 0;
  for (const Pool& pool : std::span(salvo.pools.data(), salvo.size)) defenders |= only(pool.target);
  return defenders;
}

// A `forced` attack is granted against one named defender.
enum class Attacking : std::uint8_t { freely, one_target, granted, forced };

// These take the `attack` action that names the first defender. Its cost is not their concern. If
// `weapons` are given, they are the only ones that it may use.
void offer_attacks(const Position& at, int unit, Offer offer);
Refusal attack_refusal(const Position& at, const Action& attack, Attacking how = Attacking::freely,
                       std::optional<Set> weapons = {});
void begin_attack(const Referee& referee, const Action& attack, Attacking how = Attacking::freely,
                  std::optional<Set> weapons = {});

// A melee weapon thrown at a unit within `range`.
Refusal throw_refusal(const Position& at, int unit, int target, int range);
void begin_throw(const Referee& referee, int unit, int target);

// An attack by Overrun, with these weapons once each.
void begin_overrun(const Referee& referee, int unit, int target, Set weapons);

// A charge of this unit catches a defender.
void begin_detonation(const Referee& referee, int unit, int target, int weapon);

// The minis that may add this weapon to the attack's open pool.
Set users_of(const Position& at, int weapon);
// How many of them may do so together.
int most_copies(const Position& at, int weapon);

}  // namespace enfilade::legion::battle
