#include "enfilade/dice/spreads.hpp"

namespace enfilade::dice {

Spreads::Spreads(int faces, int dice) : faces_(faces) {
  entries_.reserve(count(dice));
  // Each loop counts the dice that show none of the faces before it.
  for (int past_first = 0; past_first <= dice; ++past_first) {
    for (int past_second = 0; past_second <= (faces > 2 ? past_first : 0); ++past_second) {
      for (int past_third = 0; past_third <= (faces > 3 ? past_second : 0); ++past_third) {
        Entry& entry = entries_.emplace_back();
        entry.spread[1] = past_first - past_second;
        entry.spread[2] = past_second - past_third;
        entry.spread[3] = past_third;
        // A die on face f pushes the spread past one whole run of each of the first f loops.
        entry.with[0] = entries_.size() - 1;
        const std::array past{past_first, past_second, past_third};
        for (int face = 1; face < faces; ++face) {
          const int later_faces = faces - face;
          entry.with[face] =
              entry.with[face - 1] + (later_faces == 1 ? 1 : count(later_faces, past[face - 1]));
        }
      }
    }
  }
}

std::uint32_t Spreads::number(const Spread& spread) const {
  std::uint32_t number = 0;
  int past = 0;
  for (int face = faces_ - 1; face > 0; --face) {
    past += spread[face];
    if (past > 0) number += count(faces_ - face + 1, past - 1);
  }
  return number;
}

std::vector<double> Spreads::chances(std::span<const Group> groups) const {
  int dice = 0;
  for (const Group& group : groups) dice += group.dice;
  std::vector<double> chances(count(dice));
  chances[0] = 1;
  int thrown = 0;
  for (const Group& group : groups) {
    for (int die = 0; die < group.dice; ++die) {
      // A further die never lowers a spread's number, so working downwards needs no second array.
      for (std::uint32_t i = count(thrown++); i-- > 0;) {
        for (int face = 1; face < faces_; ++face) chances[with(i, face)] += chances[i] * group.chances[face];
        chances[i] *= group.chances[0];
      }
    }
  }
  return chances;
}

}  // namespace enfilade::dice
