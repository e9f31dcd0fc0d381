// A spread is how many of some dice show each face. Spreads are numbered so that those of n dice come
// before the rest, whatever n is: one table then serves a pool and every smaller one.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace enfilade::dice {

inline constexpr int max_spread_faces = 4;

// Dice by face, best face first. A lower number means more of the best face, then more of the next.
using Spread = std::array<std::uint8_t, max_spread_faces>;

// Dice of one kind.
struct Group {
  int dice = 0;
  std::array<double, max_spread_faces> chances{};
};

class Spreads {
 public:
  // For up to `dice` dice with 2 to 4 faces.
  Spreads(int faces, int dice);

  static constexpr std::uint32_t count(int faces, int dice) {
    const std::uint32_t n = dice;
    if (faces == 2) return n + 1;
    return faces == 3 ? (n + 1) * (n + 2) / 2 : (n + 1) * (n + 2) * (n + 3) / 6;
  }

  [[nodiscard]] int faces() const { return faces_; }
  [[nodiscard]] std::uint32_t count(int dice) const { return count(faces_, dice); }
  [[nodiscard]] std::uint32_t number(const Spread& spread) const;

  [[nodiscard]] Spread spread(std::uint32_t number, int dice) const {
    Spread spread = entries_[number].spread;
    spread[0] += dice;
    return spread;
  }

  // The spread with one more die, which shows `face`.
  [[nodiscard]] std::uint32_t with(std::uint32_t number, int face) const {
    return entries_[number].with[face];
  }

  // `numbers` begins with a row of `length` spreads. Fills in a row for each further spread of `dice` dice:
  // the first row with that spread added.
  void add_each(int dice, std::size_t length, std::uint32_t* numbers) const;

  // The chance of each spread when all of the groups are thrown together.
  [[nodiscard]] std::vector<double> chances(std::span<const Group> groups) const;
  // The same, into places that hold 0.
  void throw_all(std::span<const Group> groups, double* chances) const;
  // From the chances for `dice` dice to those with one more of this group. The further places must hold 0.
  void throw_another(const Group& group, int dice, double* chances) const;

 private:
  struct Entry {
    Spread spread;  // as if there were no dice in all, so the best face's count has wrapped below 0
    std::array<std::uint32_t, max_spread_faces> with;
  };

  static std::vector<Entry> entries_for(int faces, int dice);

  int faces_;
  std::shared_ptr<const std::vector<Entry>> own_entries_;  // for a pool too large for the common table
  const Entry* entries_;
};

}  // namespace enfilade::dice
