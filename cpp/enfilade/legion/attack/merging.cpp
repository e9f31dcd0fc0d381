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

// Four counts as one word, with a die on each face in turn.
constexpr auto one_on = std::bit_cast<std::array<std::uint32_t, 4>>(
    std::array<Faces<Count>, 4>{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}});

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
    one_die_[count_] = one_on[face];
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
  // As a word, since the CPU stalls on reading whole what it has just written byte by byte.
  std::uint32_t spread = 0;
  for (int face = 0; face < 4; ++face) spread += faces[face] * one_on[merged_[face]];
  return std::bit_cast<dice::Spread>(spread);
}

dice::Showing MergedFaces::merge(const Roll<Count>& roll) const {
  return {merge(roll[0]), merge(roll[1]), merge(roll[2])};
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

Essentials::Essentials(const Setup<Count>& s, bool carry)
    : hits_are_crits_from_(hits_are_crits(s) ? Step::attack_roll : after(Step::guard)) {
  // From the last step to the first, since what matters to a later step mostly matters before it too.
  constexpr Count all = 0xff;
  Position mask{{}, static_cast<Step>(all)};
  Tally<Count>& kept = mask.tally;
  int step = step_count;
  const auto holds_from = [&](Step first) {
    for (; step >= static_cast<int>(first); --step) masks_[step] = mask;
  };
  kept.dodges_spent = kept.wounds_back = kept.guardian_wounds = kept.wounds = kept.suppression = all;
  kept.observation_spent = kept.defense_tokens_spent = kept.shields_spent = when(carry, all);
  holds_from(Step::done);
  kept.crits = kept.hits = kept.surges = kept.blocks = kept.sniped = all;
  kept.aims_spent = kept.pierce_gained = kept.pierce_spent = kept.defense_surges = all;
  kept.shown = when(s.ranged && s.suppressible, all);
  kept.aims_rolled = when(s.overwhelm, all);
  holds_from(after(Step::pierce_guardian));
  kept.guarded = kept.guardian_blocks = all;
  holds_from(after(Step::shields));
  kept.shields_spent = all;
  holds_from(after(Step::modify));
  kept.blanks = when(s.ram || s.blank_wounds, all);
  holds_from(after(Step::improve));
  kept.blanks = all;
  holds_from(Step::convert);
  kept = {};
  holds_from(Step::attack_roll);
}

}  // namespace enfilade::legion
