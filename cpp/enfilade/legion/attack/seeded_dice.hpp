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
  template <bool defense>
  void throw_hand(int throw_number, const Hand<V>& hand, Roll<V>& roll) const {
    throw_colour<Die{Colour::red, defense}>(throw_number, 0, hand[0], roll[0]);
    if constexpr (!defense) throw_colour<Die{Colour::black, false}>(throw_number, hand[0], hand[1], roll[1]);
    throw_colour<Die{Colour::white, defense}>(throw_number, hand[0] + hand[1], hand[2], roll[2]);
  }

 private:
  using Words = typename WordsOf<V>::type;
  static constexpr bool scalar = std::is_same_v<V, Count>;

  // `first` is the number, within its throw, of this colour's first die.
  template <Die die>
  void throw_colour(int throw_number, const V& first, const V& count, Faces<V>& faces) const {
    constexpr int side = bytes_per_side(die);
    // Dice that fell short of the surge, of the hits, and of the blanks.
    V before_surge = 0;
    V before_hits = 0;
    V before_blanks = 0;
    V waiting = first;
    V left = count;
    for (int i = 0; any(left); ++i) {
      const V due = unless(waiting, least(left, 1));
      waiting = beyond(waiting, 1);
      if (!any(due)) continue;
      left -= due;
      const V drawn = byte(die, throw_number, i);
      before_surge += least(due, beyond(die.surge_side() * side, drawn));
      before_hits += least(due, beyond((die.surge_side() + 1) * side, drawn));
      before_blanks += least(due, beyond(die.first_blank_side() * side, drawn));
    }
    faces[shows::crit] += before_surge;
    faces[shows::surge] += before_hits - before_surge;
    faces[shows::hit] += before_blanks - before_hits;
    faces[shows::blank] += count - before_blanks;
  }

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
