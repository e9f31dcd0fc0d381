// What the solver need not tell apart. Nothing here may change a result: it only makes positions equal.
#pragma once

#include <array>
#include <utility>

#include "enfilade/dice/reroll_policy.hpp"
#include "enfilade/legion/attack/positions.hpp"
#include "enfilade/legion/attack/resolution.hpp"

namespace enfilade::legion {

// A throw's dice, with faces that act alike in this attack merged into one.
class MergedFaces {
 public:
  MergedFaces(Step step, const Setup<Count>& s, const Tally<Count>& t);

  [[nodiscard]] int count() const { return count_; }
  // How many of the merged faces, from the best, are hits or crits.
  [[nodiscard]] int results() const { return merged_[shows::hit] + 1; }
  // How many of them are hits, crits, or surges that are sure to become one.
  [[nodiscard]] int good(const Setup<Count>& s) const { return s.surge != 0 ? count_ - 1 : results(); }
  [[nodiscard]] int standing_for(int merged) const { return standing_for_[merged]; }
  [[nodiscard]] bool keeps_surges() const { return standing_for_[merged_[shows::surge]] == shows::surge; }

  bool operator==(const MergedFaces&) const = default;

  [[nodiscard]] dice::Groups groups(Step step, const Hand<Count>& hand) const;
  [[nodiscard]] dice::Spread merge(const Faces<Count>& faces) const;
  [[nodiscard]] dice::Showing merge(const Roll<Count>& roll) const;
  // Real faces that stand for the merged ones.
  [[nodiscard]] Faces<Count> example(const dice::Spread& spread) const {
    std::uint32_t faces = 0;
    for (int face = 0; face < dice::max_spread_faces; ++face) faces += spread[face] * one_die_[face];
    return std::bit_cast<Faces<Count>>(faces);
  }
  [[nodiscard]] Roll<Count> example(const dice::Showing& showing) const;
  // The dice of a real roll that a merged lift means, taking the worst-looking faces first.
  [[nodiscard]] Roll<Count> among(const Roll<Count>& roll, dice::Showing lifted) const;

 private:
  int count_ = 0;
  std::array<Count, 4> merged_{};
  std::array<Count, 4> standing_for_{};
  std::array<std::uint32_t, 4> one_die_{};  // Faces as one word, with a die on each of those
};

// Takes from a tally whatever cannot matter from a step on. The defender's shields and surge tokens and the
// observation tokens are kept only if `carry`, for the sake of later attacks.
class Essentials {
 public:
  Essentials(const Setup<Count>& s, bool carry);

  // It works in place, since copying counts that were just written one by one stalls the CPU.
  [[nodiscard]] Position::Words of(Step step, const Setup<Count>& s, Position& position) const {
    position.step = step;
    Tally<Count>& t = position.tally;
    if (step >= hits_are_crits_from_) t.crits += std::exchange(t.hits, 0);
    if (s.aims != 0) {
      const int useful =
          step <= Step::improve && s.marksman ? unlimited : when(step <= Step::lethal, s.lethal);
      t.aims_spent = s.aims - least(aims_left(s, t), useful);
      t.aims_rolled = t.aims_rolled != 0;
    }
    if (step == Step::block) t.defense_surges = limit::defense_tokens(s, t);
    return position.masked(masks_[static_cast<int>(step)]);
  }

 private:
  Step hits_are_crits_from_;
  std::array<Position, step_count + 1> masks_;  // all ones for each count that matters
};

}  // namespace enfilade::legion
