// Quick play: table habits that need no solver. docs/spec/legion-attack-rules.md states them.
#pragma once

#include "enfilade/legion/attack/dice_steps.hpp"

namespace enfilade::legion::quick {

template <class V>
constexpr Preparation<V> prepare(const BasicAttack<V>& a, const Edition& edition) {
  Preparation<V> preparation;
  preparation.makashi =
      a.pierce >= 2 && (a.immune_pierce || (a.immune_melee_pierce && edition.makashi_beats_all));
  preparation.whites = {max_dice, max_dice, max_dice};
  return preparation;
}

// How many of a roll's surges can become something.
template <class V>
constexpr V useful_surges(Step step, const Setup<V>& s, const Tally<V>& t) {
  if (step == Step::attack_roll) return pick(s.surge, unlimited, s.critical + s.surge_tokens);
  const Defense<V> defense = defense_in(step, s, t);
  return pick(defense.converts, unlimited, defense.tokens);
}

// The dice to reroll with the next use of a token or ability; none if it is kept.
template <class V>
constexpr Roll<V> lift(Step step, Reroll reroll, const Setup<V>& s, const Tally<V>& t, const Roll<V>& roll) {
  const Faces<V> faces = faces_of(roll);
  V dud_surges = beyond(faces[shows::surge], useful_surges(step, s, t));
  V room = when(uses_left(reroll, s, t), reroll_size(reroll, s));
  if (reroll == Reroll::soresu || reroll == Reroll::guardian_soresu) {
    const V duds = faces[shows::blank] + dud_surges;
    room = when(faces[shows::block] + faces[shows::surge] - dud_surges < duds, room);
  }
  Roll<V> lifted{};
  const bool everything = is_all_or_nothing(reroll, s.edition);
  for (int c = 0; c < colours; ++c) {
    if (everything) {
      for (int face = 0; face < 4; ++face) lifted[c][face] = when(room, roll[c][face]);
      continue;
    }
    const V surges = least(roll[c][shows::surge], dud_surges);
    dud_surges -= surges;
    lifted[c][shows::blank] = least(roll[c][shows::blank], room);
    room -= lifted[c][shows::blank];
    lifted[c][shows::surge] = least(surges, room);
    room -= lifted[c][shows::surge];
  }
  return lifted;
}

template <class V>
constexpr Choice<V> choose(Step step, const Setup<V>& s, const Tally<V>& t) {
  Choice<V> choice;
  auto& [first, second] = choice;
  switch (step) {
    case Step::convert:
      first = least(s.critical, t.surges);
      second = least(s.surge_tokens, t.surges - first);
      break;
    case Step::improve: {
      const V spare = s.jarkai_dodges + when(s.marksman, beyond(aims_left(s, t), s.lethal));
      first = least(t.blanks, limit::improvements(s, t));
      second = least(t.hits + first, beyond(spare, first));
      break;
    }
    case Step::snipe:
      first = s.may_snipe && t.crits && t.results() <= 2;
      break;
    case Step::dodge: {
      const V dodges = limit::dodges(s);
      const V triggers = s.dodge_converts || s.dodge_reflects || s.dodge_immunizes;
      second = when(s.outmaneuver, least(beyond(dodges, t.hits), t.crits));
      first = least(dodges, most(t.hits + second, triggers && t.crits));
      break;
    }
    case Step::lethal:
      first = unless(is_immune(s, t), limit::lethal(s, t));
      break;
    case Step::shields:
      first = limit::shields(s, t);
      break;
    case Step::guard:
      first = limit::guarded(s, t);
      break;
    case Step::pierce_guardian:
      first = least(limit::guardian_pierce(s, t), beyond(pool_pierce(s, t), t.results()));
      break;
    case Step::block: {
      const V wanted = when(t.results(), beyond(t.results() + acting_pierce(s, t), t.blocks));
      first = least(limit::defense_tokens(s, t), wanted);
      break;
    }
    default:
      break;
  }
  return choice;
}

}  // namespace enfilade::legion::quick
