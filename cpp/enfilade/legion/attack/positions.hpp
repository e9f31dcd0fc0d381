// The positions that a solver has met, each numbered once.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "enfilade/legion/attack/tally.hpp"

namespace enfilade::legion {

// Hashed, compared and masked as four words.
struct Position {
  using Words = std::array<std::uint64_t, 4>;

  Tally<Count> tally;
  Step step;
  std::array<Count, sizeof(Words) - sizeof(Step) - sizeof(Tally<Count>)> padding{};

  Position operator&(const Position& mask) const {
    Words words;
    for (int number = 0; number < 4; ++number) words[number] = word(number) & mask.word(number);
    return std::bit_cast<Position>(words);
  }

  [[nodiscard]] std::uint64_t word(int number) const {
    std::uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const char*>(this) + sizeof word * number, sizeof word);
    return word;
  }

  [[nodiscard]] std::uint64_t hash() const {
    const std::uint64_t sum = word(0) * 0x9e3779b97f4a7c15 + word(1) * 0xbf58476d1ce4e5b9 +
                              word(2) * 0x94d049bb133111eb + word(3) * 0xd6e8feb86659fd93;
    return (sum ^ sum >> 32) * 0x9e3779b97f4a7c15 >> 32;
  }

  bool operator==(const Position& other) const {
    std::uint64_t differences = 0;
    for (int number = 0; number < 4; ++number) differences |= word(number) ^ other.word(number);
    return differences == 0;
  }
};

// Open addressing: a solve makes too many lookups of too little work for std::unordered_map.
class Positions {
 public:
  static constexpr std::uint32_t absent = ~0U;

  // Room for about so many.
  explicit Positions(std::size_t expected) : slots_(std::bit_ceil(4 * expected), absent) {
    positions_.reserve(expected);
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(positions_.size()); }
  const Position& operator[](std::uint32_t number) const { return positions_[number]; }

  [[nodiscard]] std::uint32_t find(const Position& position) const { return slots_[slot_for(position)]; }

  // The position must be new.
  std::uint32_t add(const Position& position) {
    if (positions_.size() * 2 >= slots_.size()) {
      slots_.assign(slots_.size() * 4, absent);
      for (std::uint32_t number = 0; number < size(); ++number) slots_[slot_for(positions_[number])] = number;
    }
    slots_[slot_for(position)] = size();
    positions_.push_back(position);
    return size() - 1;
  }

 private:
  [[nodiscard]] std::size_t slot_for(const Position& position) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = position.hash() & mask;
    while (slots_[slot] != absent && positions_[slots_[slot]] != position) slot = (slot + 1) & mask;
    return slot;
  }

  std::vector<std::uint32_t> slots_;
  std::vector<Position> positions_;
};

}  // namespace enfilade::legion
