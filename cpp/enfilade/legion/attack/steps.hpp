// The arithmetic of the attack's steps that throw no dice. The solver, the roller and the game all use it.
#pragma once

#include "enfilade/legion/attack/setup.hpp"
#include "enfilade/legion/attack/tally.hpp"

namespace enfilade::legion {

template <class V>
constexpr V aims_left(const Setup<V>& s, const Tally<V>& t) {
  return s.aims - t.aims_spent;
}

template <class V>
constexpr V pool_pierce(const Setup<V>& s, const Tally<V>& t) {
  return s.pierce + t.pierce_gained - t.pierce_spent;
}

template <class V>
constexpr V is_immune(const Setup<V>& s, const Tally<V>& t) {
  return s.immune || (s.dodge_immunizes && t.dodges_spent);
}

// The Pierce that will cancel the defender's blocks.
template <class V>
constexpr V acting_pierce(const Setup<V>& s, const Tally<V>& t) {
  return unless(is_immune(s, t), beyond(pool_pierce(s, t), s.pierce_cut));
}

// The most that a choice can take.
namespace limit {

template <class V>
constexpr V improvements(const Setup<V>& s, const Tally<V>& t) {
  return s.jarkai_dodges + when(s.marksman, aims_left(s, t));
}

template <class V>
constexpr V dodges(const Setup<V>& s) {
  return when(s.may_dodge, s.dodges);
}

template <class V>
constexpr V lethal(const Setup<V>& s, const Tally<V>& t) {
  return unless(t.sniped, least(s.lethal, aims_left(s, t)));
}

template <class V>
constexpr V shields(const Setup<V>& s, const Tally<V>& t) {
  return when(s.shields_work, least(s.shields - t.shields_spent, t.results()));
}

template <class V>
constexpr V guarded(const Setup<V>& s, const Tally<V>& t) {
  return least(s.guardian, t.hits + when(s.guards_crits, t.crits));
}

template <class V>
constexpr V guardian_pierce(const Setup<V>& s, const Tally<V>& t) {
  return unless(s.guardian_immune, least(pool_pierce(s, t), t.guardian_blocks));
}

template <class V>
constexpr V defense_tokens(const Setup<V>& s, const Tally<V>& t) {
  return least(s.defense.tokens, t.defense_surges);
}

}  // namespace limit

namespace steps {

// Takes `count` dice from `first`, and from `second` once `first` is empty.
template <class V>
constexpr void take(const V& count, V& first, V& second) {
  const V from_first = least(count, first);
  first -= from_first;
  second -= count - from_first;
}

template <class V>
constexpr void convert(const Setup<V>& s, Tally<V>& t, const V& critical, const V& tokens) {
  const V rest = t.surges - critical - tokens;
  t.crits += critical + when(s.surge == surge_to::crit, rest);
  t.hits += tokens + when(s.surge == surge_to::hit, rest);
  t.blanks += unless(s.surge, rest);
  t.surges = 0;
  t.surge_tokens_spent = tokens;
  t.shown = t.shown || t.results();
}

// Marksman and Jar'Kai Mastery.
template <class V>
constexpr void improve(const Setup<V>& s, Tally<V>& t, const V& blanks_to_hits, const V& hits_to_crits) {
  const V price = blanks_to_hits + hits_to_crits;
  t.blanks -= blanks_to_hits;
  t.hits += blanks_to_hits - hits_to_crits;
  t.crits += hits_to_crits;
  t.jarkai_spent = least(price, s.jarkai_dodges);
  t.aims_spent += price - t.jarkai_spent;
  t.shown = t.shown || t.results();
}

template <class V>
constexpr void snipe(Tally<V>& t, const V& chosen) {
  t.sniped = chosen;
  t.crits = unless(chosen, t.crits);
  t.hits = unless(chosen, t.hits);
  t.blanks = unless(chosen, t.blanks);
}

template <class V>
constexpr void dodge(const Setup<V>& s, Tally<V>& t, const V& spent, const V& on_crits) {
  const V on_hits = least(spent - on_crits, t.hits);
  t.hits -= on_hits;
  t.crits -= on_crits;
  t.dodges_spent = spent;
  t.wounds_back += s.dodge_wounds && (on_hits || on_crits);
}

// Ion, Ram, Impact and Primitive; and Djem So, since the blanks are final from here.
template <class V>
constexpr void modify(const Setup<V>& s, Tally<V>& t) {
  t.shields_spent = least(s.ion_flips, t.results());
  const V rammed = least(s.ram, t.blanks + t.hits);
  take(rammed, t.blanks, t.hits);
  const V impacts = least(s.impact, t.hits);
  t.hits -= impacts;
  t.crits += rammed + impacts;
  t.hits += when(s.primitive, t.crits);
  t.crits = unless(s.primitive, t.crits);
  t.shown = t.shown || (s.edition.ram_suppresses && rammed);
  t.wounds_back += s.blank_wounds && t.blanks;
}

template <class V>
constexpr void lethal(Tally<V>& t, const V& aims) {
  t.aims_spent += aims;
  t.pierce_gained += aims;
}

template <class V>
constexpr void shields(Tally<V>& t, const V& flipped) {
  take(flipped, t.crits, t.hits);
  t.shields_spent += flipped;
}

template <class V>
constexpr void guard(Tally<V>& t, const V& taken) {
  take(taken, t.hits, t.crits);
  t.guarded = taken;
}

template <class V>
constexpr void pierce_guardian(Tally<V>& t, const V& pierced) {
  t.pierce_spent = pierced;
  t.guardian_wounds = t.guarded - t.guardian_blocks + pierced;
}

template <class V>
constexpr void block(Tally<V>& t, const V& tokens) {
  t.blocks += tokens;
  t.defense_tokens_spent = tokens;
}

// Steps 9 and 10.
template <class V>
constexpr void compare(const Setup<V>& s, Tally<V>& t) {
  t.wounds = least(beyond(t.results(), t.blocks) + t.sniped, s.cap);
  const V tokens = (s.ranged && t.shown) + s.suppressive + (s.overwhelm && t.aims_rolled);
  t.suppression = when(s.suppressible && t.wounds < s.capacity && (t.wounds || !s.shien), tokens);
}

}  // namespace steps

template <class V>
constexpr void apply(Step step, const Setup<V>& s, Tally<V>& t, const Choice<V>& choice) {
  switch (step) {
    case Step::convert:
      return steps::convert(s, t, choice.first, choice.second);
    case Step::improve:
      return steps::improve(s, t, choice.first, choice.second);
    case Step::snipe:
      return steps::snipe(t, choice.first);
    case Step::dodge:
      return steps::dodge(s, t, choice.first, choice.second);
    case Step::modify:
      return steps::modify(s, t);
    case Step::lethal:
      return steps::lethal(t, choice.first);
    case Step::armor:
      t.hits = beyond(t.hits, s.armor);
      return;
    case Step::backup:
      t.hits = beyond(t.hits, s.backup);
      return;
    case Step::shields:
      return steps::shields(t, choice.first);
    case Step::guard:
      return steps::guard(t, choice.first);
    case Step::pierce_guardian:
      return steps::pierce_guardian(t, choice.first);
    case Step::block:
      return steps::block(t, choice.first);
    case Step::pierce:
      t.blocks = beyond(t.blocks, acting_pierce(s, t));
      return;
    case Step::compare:
      return steps::compare(s, t);
    default:
      return;  // dice_steps.hpp has the steps that throw dice
  }
}

// False if the step cannot change this attack, so that it may be skipped.
template <class V>
constexpr V matters(Step step, const Setup<V>& s) {
  switch (step) {
    case Step::improve:
      return s.jarkai_dodges || (s.marksman && s.aims);
    case Step::snipe:
      return s.may_snipe;
    case Step::cover_roll:
      return s.cover;
    case Step::dodge:
      return limit::dodges(s);
    case Step::modify:
      return s.ion_flips || s.ram || s.impact || s.primitive || s.blank_wounds;
    case Step::lethal:
      return s.lethal && s.aims;
    case Step::armor:
      return s.armor;
    case Step::backup:
      return s.backup;
    case Step::shields:
      return s.shields_work;
    case Step::guard:
    case Step::guardian_roll:
    case Step::pierce_guardian:
      return s.guardian;
    case Step::block:
      return s.defense.tokens;
    case Step::pierce:
      return s.pierce || s.lethal || s.duelist;
    default:
      return 1;
  }
}

template <class V>
constexpr Step next_step(Step step, const Setup<V>& s) {
  do {
    step = after(step);
  } while (!any(matters(step, s)));
  return step;
}

}  // namespace enfilade::legion
