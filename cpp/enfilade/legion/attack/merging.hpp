// What the solver need not tell apart. Nothing here may change a result: it only makes positions equal.
#pragma once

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
  [[nodiscard]] bool keeps_surges() const { return standing_for_[merged_[shows::surge]] == shows::surge; }

  [[nodiscard]] dice::Groups groups(Step step, const Hand<Count>& hand) const;
  [[nodiscard]] dice::Spread merge(const Faces<Count>& faces) const;
  [[nodiscard]] dice::Showing merge(const Roll<Count>& roll) const;
  // Real faces that stand for the merged ones.
  [[nodiscard]] Faces<Count> example(const dice::Spread& spread) const;
  [[nodiscard]] Roll<Count> example(const dice::Showing& showing) const;
  // The dice of a real roll that a merged lift means, taking the worst-looking faces first.
  [[nodiscard]] Roll<Count> among(const Roll<Count>& roll, dice::Showing lifted) const;

 private:
  int count_ = 0;
  std::array<int, 4> merged_{};
  std::array<int, 4> standing_for_{};
};

// The tally without whatever cannot matter from `step` on. The defender's shields and surge tokens and the
// observation tokens are kept only if `carry`, for the sake of later attacks.
Position essentials(Step step, const Setup<Count>& s, const Tally<Count>& t, bool carry);

}  // namespace enfilade::legion
