#include "enfilade/dice/spreads.hpp"

#include <algorithm>
#include <type_traits>

namespace enfilade::dice {

Spreads::Spreads(int faces, int dice) : faces_(faces) {
  constexpr int common_dice = 20;
  static const std::array common{entries_for(2, common_dice), entries_for(3, common_dice),
                                 entries_for(4, common_dice)};
  if (dice > common_dice) own_entries_ = std::make_shared<std::vector<Entry>>(entries_for(faces, dice));
  entries_ = (own_entries_ ? *own_entries_ : common[faces - 2]).data();
}

std::vector<Spreads::Entry> Spreads::entries_for(int faces, int dice) {
  std::vector<Entry> entries;
  entries.reserve(count(faces, dice));
  // Each loop counts the dice that show none of the faces before it.
  for (int past_first = 0; past_first <= dice; ++past_first) {
    for (int past_second = 0; past_second <= (faces > 2 ? past_first : 0); ++past_second) {
      for (int past_third = 0; past_third <= (faces > 3 ? past_second : 0); ++past_third) {
        Entry& entry = entries.emplace_back();
        entry.spread[0] = -past_first;
        entry.spread[1] = past_first - past_second;
        entry.spread[2] = past_second - past_third;
        entry.spread[3] = past_third;
        // A die on face f pushes the spread past one whole run of each of the first f loops.
        entry.with[0] = entries.size() - 1;
        const std::array past{past_first, past_second, past_third};
        for (int face = 1; face < faces; ++face) {
          const int later_faces = faces - face;
          entry.with[face] =
              entry.with[face - 1] + (later_faces == 1 ? 1 : count(later_faces, past[face - 1]));
        }
      }
    }
  }
  return entries;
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

void Spreads::add_each(int dice, std::size_t length, std::uint32_t* numbers) const {
  // Each spread is an earlier one with one more die, so its row is one step from that one's.
  for (std::uint32_t i = 1; i < count(dice); ++i) {
    Spread earlier = spread(i, dice);
    int face = 1;
    while (earlier[face] == 0) ++face;
    --earlier[face];
    const std::uint32_t* const from = numbers + number(earlier) * length;
    const Entry* const entries = entries_;
    std::transform(from, from + length, numbers + i * length, [=](auto n) { return entries[n].with[face]; });
  }
}

std::vector<double> Spreads::chances(std::span<const Group> groups) const {
  int dice = 0;
  for (const Group& group : groups) dice += group.dice;
  std::vector<double> chances(count(dice));
  throw_all(groups, chances.data());
  return chances;
}

void Spreads::throw_all(std::span<const Group> groups, double* chances) const {
  chances[0] = 1;
  int thrown = 0;
  for (const Group& group : groups) {
    for (int die = 0; die < group.dice; ++die) throw_another(group, thrown++, chances);
  }
}

void Spreads::throw_another(const Group& group, int dice, double* chances) const {
  const std::array of_face = group.chances;
  // A further die never lowers a spread's number, so working downwards needs no second array.
  const auto spread_out = [&](auto faces) {
    for (std::uint32_t i = count(faces, dice); i-- > 0;) {
      const double chance = chances[i];
      for (int face = 1; face < faces; ++face) chances[with(i, face)] += chance * of_face[face];
      chances[i] = chance * of_face[0];
    }
  };
  if (faces_ == 2) return spread_out(std::integral_constant<int, 2>{});
  if (faces_ == 3) return spread_out(std::integral_constant<int, 3>{});
  spread_out(std::integral_constant<int, 4>{});
}

}  // namespace enfilade::dice
