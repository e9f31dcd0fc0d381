// An attack's dice from the stream. Each die has an address, so it is the same whether its attack is rolled
// alone or in a lane beside others. Eight attacks share each word, a byte apiece, and a byte holds two dice.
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
    const V drawn = draw(die, throw_number, die_number / 2);
    return die_number % 2 == 0 ? drawn : second_in(die, drawn);
  }

  // Throws a hand and adds its faces to the roll. `ragged` says that lanes' hands differ at random, so that
  // testing each die for a colour to skip would cost more in mispredictions than it saves.
  template <bool defense, bool ragged = true>
  void throw_hand(int throw_number, const Hand<V>& hand, Roll<V>& roll) const {
    Counter<Die{Colour::red, defense}> red{hand[0]};
    Counter<Die{Colour::black, defense}> black{hand[1]};
    Counter<Die{Colour::white, defense}> white{hand[2]};
    V left = size_of(hand);
    const auto take = [&](const V& drawn) {
      V due = least(left, 1);
      left -= due;
      red.take(due, drawn, ragged);
      if constexpr (!defense) black.take(due, drawn, ragged);
      white.take(due, drawn, ragged);
    };
    // A die's byte does not depend on its colour, so lanes that are at different colours share one draw.
    constexpr Die any_colour{Colour::red, defense};
    for (int pair = 0; any(left); ++pair) {
      const V drawn = draw(any_colour, throw_number, pair);
      take(drawn);
      take(second_in(any_colour, drawn));
    }
    red.add_to(roll[0], hand[0]);
    if constexpr (!defense) black.add_to(roll[1], hand[1]);
    white.add_to(roll[2], hand[2]);
  }

 private:
  using Words = typename WordsOf<V>::type;
  static constexpr bool scalar = std::is_same_v<V, Count>;

  // Counts one colour's dice by how many fell short of the surge, of the hits, and of the blanks.
  template <Die die>
  struct Counter {
    V left;
    bool present = any(left);
    V before_surge = 0;
    V before_hits = 0;
    V before_blanks = 0;

    // Takes the die in the lanes that are `due` one and have this colour left.
    void take(V& due, const V& drawn, bool ragged) {
      constexpr int side = bytes_per_side(die);
      const V taken = least(due, left);
      if (ragged ? !present : !any(taken)) return;
      due -= taken;
      left -= taken;
      before_surge += least(taken, beyond(die.surge_side() * side, drawn));
      before_hits += least(taken, beyond((die.surge_side() + 1) * side, drawn));
      before_blanks += least(taken, beyond(die.first_blank_side() * side, drawn));
    }

    void add_to(Faces<V>& faces, const V& count) const {
      faces[shows::crit] += before_surge;
      faces[shows::surge] += before_hits - before_surge;
      faces[shows::hit] += before_blanks - before_hits;
      faces[shows::blank] += count - before_blanks;
    }
  };

  [[nodiscard]] V draw(Die die, int throw_number, int pair) const {
    std::uint64_t address = throw_number * 256 + pair;
    V drawn = read(address);
    if (!die.defense) return drawn;
    const auto excess = [&] { return beyond(drawn, die.sides() * bytes_per_side(die) - 1); };
    const auto redraw = [&] { drawn = pick(excess(), read(address += 65536), drawn); };
    // Among many lanes one refusal is likely, and a redraw costs less than a mispredicted branch.
    if constexpr (sizeof(V) >= 32) redraw();
    while (any(excess())) redraw();
    return drawn;
  }

  // A byte's place within its side's run is a second die, which this spreads over the whole range again.
  [[nodiscard]] static V second_in(Die die, V drawn) {
    if (die.defense) {
      // Modulo 42: a subtraction that goes below 0 wraps round, and loses.
      for (const int run : {126, 84, 42}) drawn = least(drawn, static_cast<V>(drawn - run));
    }
    const V twice = drawn + drawn;
    const V four_times = twice + twice;
    return four_times + (die.defense ? twice : four_times);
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
