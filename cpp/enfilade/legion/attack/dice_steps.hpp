// The steps that throw dice: which dice, which rerolls, and what the faces then do.
#pragma once

#include <array>

#include "enfilade/legion/attack/steps.hpp"

namespace enfilade::legion {

constexpr bool throws_dice(Step step) {
  return step == Step::attack_roll || step == Step::cover_roll || step == Step::guardian_roll ||
         step == Step::defense_roll;
}

constexpr Die die_of(Step step, int colour) {
  return {static_cast<Colour>(colour), step != Step::attack_roll};
}

// The tokens and abilities that reroll dice.
enum class Reroll : std::uint8_t { none, aim, observation, soresu, luck, guardian_soresu };

inline constexpr std::array<std::string_view, 6> reroll_names{
    "none", "aim", "observation", "soresu_mastery", "uncanny_luck", "soresu_mastery"};

// In the order that quick play uses them.
constexpr std::array<Reroll, 2> rerolls_of(Step step) {
  if (step == Step::attack_roll) return {Reroll::aim, Reroll::observation};
  if (step == Step::defense_roll) return {Reroll::soresu, Reroll::luck};
  return {step == Step::guardian_roll ? Reroll::guardian_soresu : Reroll::none, Reroll::none};
}

template <class V>
constexpr V uses_left(Reroll reroll, const Setup<V>& s, const Tally<V>& t) {
  switch (reroll) {
    case Reroll::aim:
      return aims_left(s, t);
    case Reroll::observation:
      return s.observation - t.observation_spent;
    case Reroll::soresu:
      return s.soresu && !t.soresu_used;
    case Reroll::luck:
      return s.luck && !t.luck_used;
    case Reroll::guardian_soresu:
      return s.guardian_rerolls && !t.guardian_dodges_spent;
    default:
      return 0;
  }
}

// The most dice that one use rerolls.
template <class V>
constexpr V reroll_size(Reroll reroll, const Setup<V>& s) {
  if (reroll == Reroll::aim) return s.aim_size;
  if (reroll == Reroll::luck) return s.luck;
  return reroll == Reroll::observation ? 1 : unlimited;
}

constexpr bool is_all_or_nothing(Reroll reroll, const Edition& edition) {
  return reroll == Reroll::guardian_soresu || (reroll == Reroll::soresu && !edition.soresu_subset);
}

// `used` is 0 or 1.
template <class V>
constexpr void spend(Reroll reroll, const Setup<V>& s, Tally<V>& t, const V& used) {
  if (reroll == Reroll::aim) {
    t.aims_rolled += used;
    t.aims_spent += used;
    t.pierce_gained = s.duelist && t.aims_rolled;
  }
  if (reroll == Reroll::observation) t.observation_spent += used;
  if (reroll == Reroll::soresu) t.soresu_used += used;
  if (reroll == Reroll::luck) t.luck_used += used;
  if (reroll == Reroll::guardian_soresu) t.guardian_dodges_spent += used;
}

template <class V>
constexpr Hand<V> defense_hand(const V& die, const V& count) {
  Hand<V> hand{};
  hand[0] = when(die == defense_die::red, count);
  hand[2] = when(die == defense_die::white, count);
  return hand;
}

template <class V>
constexpr Hand<V> defense_dice(const Setup<V>& s, const Tally<V>& t) {
  const Edition& edition = s.edition;
  const V pierce = beyond(s.pierce + when(edition.impervious_counts_gained_pierce, t.pierce_gained),
                          unless(edition.impervious_counts_spent_pierce, t.pierce_spent));
  const V impervious =
      when(s.impervious_dice && (edition.impervious_with_immunity || !is_immune(s, t)), pierce);
  const V extras = !t.sniped && (edition.extra_dice_without_hits || t.results());
  Hand<V> hand = defense_hand<V>(s.defense.die, t.results() + when(extras, s.danger_dice + impervious));
  hand[2] += when(extras, s.vaapad_dice);
  return hand;
}

// The dice that a step begins by throwing.
template <class V>
constexpr Hand<V> dice_for(Step step, const Setup<V>& s, const Tally<V>& t) {
  if (step == Step::attack_roll) return s.dice;
  if (step == Step::cover_roll) return defense_hand<V>(s.cover_die, beyond(t.hits, s.sure_cover));
  if (step == Step::guardian_roll) return defense_hand(s.guardian_defense.die, t.guarded);
  return defense_dice(s, t);
}

// What surges do in a guardian's or the defender's roll.
template <class V>
constexpr Defense<V> defense_in(Step step, const Setup<V>& s, const Tally<V>& t) {
  if (step == Step::guardian_roll) return s.guardian_defense;
  Defense<V> defense = s.defense;
  defense.converts = defense.converts || (s.dodge_converts && t.dodges_spent);
  defense.reflects = pick(s.dodge_reflects && t.dodges_spent, unlimited, defense.reflects);
  return defense;
}

// Called after each throw of a step, rerolls included.
template <class V>
constexpr void notice(Step step, const Setup<V>& s, Tally<V>& t, const Roll<V>& roll) {
  if (step != Step::attack_roll || !s.edition.rerolled_hits_suppress) return;
  const Faces<V> faces = faces_of(roll);
  t.shown = t.shown || faces[shows::crit] || faces[shows::hit];
}

// Ends a step with the faces that it left on the table.
template <class V>
constexpr void settle(Step step, const Setup<V>& s, Tally<V>& t, const Faces<V>& faces) {
  const V& surges = faces[shows::surge];
  if (step == Step::attack_roll) {
    t.crits = faces[shows::crit];
    t.hits = faces[shows::hit];
    t.surges = surges;
    t.blanks = faces[shows::blank];
    return;
  }
  if (step == Step::cover_roll) {
    t.hits = beyond(t.hits, s.sure_cover + faces[shows::block] + when(s.cover == cover_of::heavy, surges));
    return;
  }
  const Defense<V> defense = defense_in(step, s, t);
  const V blocks = faces[shows::block] + when(defense.converts, surges);
  const V unconverted = unless(defense.converts, surges);
  t.wounds_back += least(surges, defense.reflects);
  if (step == Step::guardian_roll) {
    t.guardian_tokens_spent = least(unconverted, defense.tokens);
    t.guardian_dodges_spent += s.guardian_dodges && t.guarded;
    t.guardian_blocks = blocks + t.guardian_tokens_spent;
  } else {
    t.blocks = blocks;
    t.defense_surges = unconverted;
  }
}

// Where a throw reads the dice stream. Rerolls count the uses that came before.
inline constexpr int damage_throw = 6;

constexpr int throw_number(Step step, Reroll reroll, int earlier_uses) {
  switch (reroll) {
    case Reroll::aim:
      return 8 + earlier_uses;
    case Reroll::observation:
      return 64 + earlier_uses;
    case Reroll::soresu:
      return 4;
    case Reroll::luck:
      return 5;
    case Reroll::guardian_soresu:
      return 2;
    default:
      break;
  }
  if (step == Step::attack_roll) return 7;
  if (step == Step::cover_roll) return 0;
  return step == Step::guardian_roll ? 1 : 3;
}

}  // namespace enfilade::legion
