// An attack's dice from the stream. Each die has an address, so it is the same whether its attack is rolled
// alone or in a lane beside others. Eight attacks share each word, a byte apiece.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "enfilade/dice/stream.hpp"
#include "enfilade/legion/attack/dice.hpp"

namespace enfilade::legion {

template <class V>
struct WordsOf {
  using type = typename V::Words;
};
template <>
struct WordsOf<Count> {
  using type = std::uint64_t;
};

template <class V>
class SeededDice {
 public:
  // For the attacks from `index` on, one a lane. With lanes, the index is a multiple of 8.
  SeededDice(std::uint64_t seed, std::uint64_t index) : shift_(index % 8 * 8) {
    Words groups{};
    if constexpr (!scalar) {
      for (unsigned i = 0; i < sizeof(V) / 8; ++i) groups[i] = i;
    }
    keys_ = dice::word(seed, groups + index / 8);
  }

  // A side of the die is a run of this many byte values.
  static constexpr int bytes_per_side(Die die) { return 256 / die.sides(); }

  // Uniform below sides × bytes_per_side.
  [[nodiscard]] V byte(Die die, int throw_number, int die_number) const {
    std::uint64_t address = throw_number * 256 + die_number;
    V drawn = read(address);
    if (!die.defense) return drawn;
    const auto excess = [&] { return beyond(drawn, die.sides() * bytes_per_side(die) - 1); };
    const auto redraw = [&] { drawn = pick(excess(), read(address += 65536), drawn); };
    // Among many lanes one refusal is likely, and a redraw costs less than a mispredicted branch.
    if constexpr (sizeof(V) >= 32) redraw();
    while (any(excess())) redraw();
    return drawn;
  }

  // Throws a hand and adds its faces to the roll.
  void throw_hand(int throw_number, bool defense, const Hand<V>& hand, Roll<V>& roll) const {
    V first = 0;
    for (int c = 0; c < colours; ++c) {
      if (!any(hand[c])) continue;
      const Die die{static_cast<Colour>(c), defense};
      const int side = bytes_per_side(die);
      // Dice that did not reach the surge, the hits, the blanks. Lanes without this die read the top byte.
      V before_surge = 0;
      V before_hits = 0;
      V before_blanks = 0;
      for (int i = lowest(pick(hand[c], first, unlimited)), end = highest(when(hand[c], first + hand[c]));
           i < end; ++i) {
        const V drawn =
            pick(beyond(hand[c], static_cast<V>(i - first)), byte(die, throw_number, i), unlimited);
        before_surge += drawn < die.surge_side() * side;
        before_hits += drawn < (die.surge_side() + 1) * side;
        before_blanks += drawn < die.first_blank_side() * side;
      }
      roll[c][shows::crit] += before_surge;
      roll[c][shows::surge] += before_hits - before_surge;
      roll[c][shows::hit] += before_blanks - before_hits;
      roll[c][shows::blank] += hand[c] - before_blanks;
      first += hand[c];
    }
  }

 private:
  using Words = typename WordsOf<V>::type;
  static constexpr bool scalar = std::is_same_v<V, Count>;

  [[nodiscard]] V read(std::uint64_t address) const {
    if constexpr (scalar) {
      return static_cast<Count>(dice::word(keys_, address) >> shift_);
    } else {
      return std::bit_cast<V>(dice::word(keys_, address));
    }
  }

  Words keys_;
  unsigned shift_;
};

}  // namespace enfilade::legion
