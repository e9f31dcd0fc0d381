#include "enfilade/legion/attack/merging.hpp"

namespace enfilade::legion {
namespace {

bool hits_are_crits(const Setup<Count>& s) {
  return (s.may_snipe | s.cover | limit::dodges(s) | s.armor | s.backup | s.guardian) == 0;
}

int attack_surge_acts_as(const Setup<Count>& s) {
  if (s.surge == surge_to::nothing) return s.critical + s.surge_tokens == 0 ? shows::blank : shows::surge;
  // A surge that is rerolled away was never a hit.
  if (s.edition.rerolled_hits_suppress) return shows::surge;
  if (s.surge == surge_to::crit || hits_are_crits(s)) return shows::crit;
  return s.critical == 0 ? shows::hit : shows::surge;
}

int defense_surge_acts_as(Step step, const Setup<Count>& s, const Tally<Count>& t) {
  if (step == Step::cover_roll) return s.cover == cover_of::heavy ? shows::block : shows::blank;
  const Defense<Count> defense = defense_in(step, s, t);
  if (defense.reflects != 0) return shows::surge;
  if (defense.converts != 0) return shows::block;
  return defense.tokens == 0 ? shows::blank : shows::surge;
}

// For each die, the chance of each place in Faces.
constexpr auto face_chances = [] {
  std::array<std::array<Faces<double>, colours>, 2> chances{};
  for (const bool defense : {false, true}) {
    for (int c = 0; c < colours; ++c) {
      const Die die{static_cast<Colour>(c), defense};
      for (const Face face : {Face::crit, Face::hit, Face::surge, Face::blank, Face::block}) {
        chances[defense ? 1 : 0][c][place_of(face)] +=
            die.sides_with(face) / static_cast<double>(die.sides());
      }
    }
  }
  return chances;
}();

}  // namespace

MergedFaces::MergedFaces(Step step, const Setup<Count>& s, const Tally<Count>& t) {
  std::array acts_as{shows::block, shows::block, shows::surge, shows::blank};
  if (step == Step::attack_roll) {
    acts_as = {shows::crit, hits_are_crits(s) ? shows::crit : shows::hit, attack_surge_acts_as(s),
               shows::blank};
  } else {
    acts_as[shows::surge] = defense_surge_acts_as(step, s, t);
  }
  for (int face = 0; face < 4; ++face) {
    if (acts_as[face] != face) continue;
    merged_[face] = count_;
    standing_for_[count_++] = face;
  }
  for (int face = 0; face < 4; ++face) merged_[face] = merged_[acts_as[face]];
}

dice::Groups MergedFaces::groups(Step step, const Hand<Count>& hand) const {
  dice::Groups groups;
  for (int c = 0; c < colours; ++c) {
    groups[c].dice = hand[c];
    const Faces<double>& chances = face_chances[die_of(step, c).defense ? 1 : 0][c];
    for (int face = 0; face < 4 && hand[c] != 0; ++face) groups[c].chances[merged_[face]] += chances[face];
  }
  return groups;
}

dice::Spread MergedFaces::merge(const Faces<Count>& faces) const {
  dice::Spread spread{};
  for (int face = 0; face < 4; ++face) spread[merged_[face]] += faces[face];
  return spread;
}

dice::Showing MergedFaces::merge(const Roll<Count>& roll) const {
  return {merge(roll[0]), merge(roll[1]), merge(roll[2])};
}

Faces<Count> MergedFaces::example(const dice::Spread& spread) const {
  const auto count = [&](int face) -> Count {
    return when(standing_for_[merged_[face]] == face, spread[merged_[face]]);
  };
  return {count(0), count(1), count(2), count(3)};
}

Roll<Count> MergedFaces::example(const dice::Showing& showing) const {
  return {example(showing[0]), example(showing[1]), example(showing[2])};
}

Roll<Count> MergedFaces::among(const Roll<Count>& roll, dice::Showing lifted) const {
  Roll<Count> dice{};
  for (int c = 0; c < colours; ++c) {
    for (int face = 3; face >= 0; --face) {
      dice[c][face] = least(roll[c][face], lifted[c][merged_[face]]);
      lifted[c][merged_[face]] -= dice[c][face];
    }
  }
  return dice;
}

// Flattened, so that the tally is packed from registers.
[[gnu::flatten]] Position essentials(Step step, const Setup<Count>& s, const Tally<Count>& t, bool carry) {
  Tally<Count> kept;
  if (step == Step::attack_roll) return Position::of(kept, step);
  kept.dodges_spent = t.dodges_spent;
  kept.wounds_back = t.wounds_back;
  kept.guardian_wounds = t.guardian_wounds;
  kept.observation_spent = when(carry, t.observation_spent);
  kept.defense_tokens_spent = when(carry, t.defense_tokens_spent);
  kept.shields_spent = when(carry || step <= Step::shields, t.shields_spent);
  if (step == Step::done) {
    kept.wounds = t.wounds;
    kept.suppression = t.suppression;
    return Position::of(kept, step);
  }
  kept.sniped = t.sniped;
  kept.shown = t.shown && s.ranged && s.suppressible;
  kept.aims_rolled = t.aims_rolled && s.overwhelm;
  if (step == Step::compare) {
    kept.crits = beyond(t.results(), t.blocks);
    return Position::of(kept, step);
  }
  kept.crits = step > Step::guard || hits_are_crits(s) ? t.results() : t.crits;
  kept.hits = t.results() - kept.crits;
  kept.surges = t.surges;
  const bool blanks_matter = step <= Step::improve || (step <= Step::modify && (s.ram || s.blank_wounds));
  kept.blanks = when(blanks_matter, t.blanks);
  const int useful_aims =
      step <= Step::improve && s.marksman ? unlimited : when(step <= Step::lethal, s.lethal);
  kept.aims_spent = s.aims - least(aims_left(s, t), useful_aims);
  kept.pierce_gained = t.pierce_gained;
  kept.pierce_spent = t.pierce_spent;
  kept.guarded = when(step <= Step::pierce_guardian, t.guarded);
  kept.guardian_blocks = when(step <= Step::pierce_guardian, t.guardian_blocks);
  kept.blocks = t.blocks;
  kept.defense_surges = when(step == Step::block, limit::defense_tokens(s, t));
  return Position::of(kept, step);
}

}  // namespace enfilade::legion
