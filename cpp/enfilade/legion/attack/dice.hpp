// Legion's five dice, and counts of what they show.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "enfilade/batch/counts.hpp"

namespace enfilade::legion {

enum class Colour : std::uint8_t { red, black, white };
enum class Face : std::uint8_t { crit, hit, surge, blank, block };

inline constexpr int colours = 3;
inline constexpr std::array<std::string_view, colours> colour_names{"red", "black", "white"};
inline constexpr std::array<std::string_view, 5> face_names{"crit", "hit", "surge", "blank", "block"};

struct Die {
  Colour colour;
  bool defense;

  [[nodiscard]] constexpr int sides() const { return defense ? 6 : 8; }

  // The sides run: the crit (attack dice only), the surge, the hits or blocks, the blanks.
  [[nodiscard]] constexpr int surge_side() const { return defense ? 0 : 1; }
  [[nodiscard]] constexpr int first_blank_side() const {
    if (defense) return colour == Colour::red ? 4 : 2;
    return 7 - 2 * static_cast<int>(colour);
  }

  [[nodiscard]] constexpr Face face(int side) const {
    if (side < surge_side()) return Face::crit;
    if (side == surge_side()) return Face::surge;
    if (side >= first_blank_side()) return Face::blank;
    return defense ? Face::block : Face::hit;
  }

  // How many of its sides show this face.
  [[nodiscard]] constexpr int sides_with(Face wanted) const {
    int count = 0;
    for (int side = 0; side < sides(); ++side) count += face(side) == wanted ? 1 : 0;
    return count;
  }
};

// Dice counted by face, best first. Defense dice keep their blocks where attack dice keep hits.
template <class V>
using Faces = std::array<V, 4>;

namespace shows {
inline constexpr int crit = 0, hit = 1, block = 1, surge = 2, blank = 3;
}

constexpr int place_of(Face face) { return face == Face::block ? shows::block : static_cast<int>(face); }

// Dice about to be thrown, by colour.
template <class V>
using Hand = std::array<V, colours>;

// Dice on the table, by colour and face.
template <class V>
using Roll = std::array<Faces<V>, colours>;

template <class V>
constexpr V size_of(const Hand<V>& hand) {
  return hand[0] + hand[1] + hand[2];
}

template <class V>
constexpr Faces<V> faces_of(const Roll<V>& roll) {
  Faces<V> faces;
  for (int face = 0; face < 4; ++face) faces[face] = roll[0][face] + roll[1][face] + roll[2][face];
  return faces;
}

template <class V>
constexpr Hand<V> hand_of(const Roll<V>& roll) {
  Hand<V> hand;
  for (int c = 0; c < colours; ++c) hand[c] = roll[c][0] + roll[c][1] + roll[c][2] + roll[c][3];
  return hand;
}

// Takes some dice off the table, to be thrown again.
template <class V>
constexpr Hand<V> pick_up(Roll<V>& roll, const Roll<V>& lifted) {
  for (int c = 0; c < colours; ++c) {
    for (int face = 0; face < 4; ++face) roll[c][face] -= lifted[c][face];
  }
  return hand_of(lifted);
}

}  // namespace enfilade::legion
