// The positions that a solver has met, each numbered once.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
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

  [[nodiscard]] Words masked(const Position& mask) const {
    return {word(0) & mask.word(0), word(1) & mask.word(1), word(2) & mask.word(2), word(3) & mask.word(3)};
  }

  [[nodiscard]] std::uint64_t word(int number) const {
    std::uint64_t word = 0;
    std::memcpy(&word, reinterpret_cast<const char*>(this) + sizeof word * number, sizeof word);
    return word;
  }
};

// Open addressing: a solve makes too many lookups of too little work for std::unordered_map.
class Positions {
 public:
  using Words = Position::Words;
  static constexpr std::uint32_t absent = ~0U;

  // Room for about so many.
  explicit Positions(std::size_t expected) : slots_(std::bit_ceil(4 * expected), absent) {
    positions_.reserve(expected);
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(positions_.size()); }
  Position operator[](std::uint32_t number) const { return std::bit_cast<Position>(positions_[number]); }

  [[nodiscard]] std::uint32_t find(const Words& position) const { return slots_[slot_for(position)]; }

  // The position must be new.
  std::uint32_t add(const Words& position) {
    if (positions_.size() * 2 >= slots_.size()) {
      slots_.assign(slots_.size() * 4, absent);
      for (std::uint32_t number = 0; number < size(); ++number) slots_[slot_for(positions_[number])] = number;
    }
    slots_[slot_for(position)] = size();
    positions_.push_back(position);
    return size() - 1;
  }

 private:
  [[nodiscard]] std::size_t slot_for(const Words& words) const {
    const std::uint64_t sum = words[0] * 0x9e3779b97f4a7c15 + words[1] * 0xbf58476d1ce4e5b9 +
                              words[2] * 0x94d049bb133111eb + words[3] * 0xd6e8feb86659fd93;
    const auto differs = [&](const Words& held) {
      return ((held[0] ^ words[0]) | (held[1] ^ words[1]) | (held[2] ^ words[2]) | (held[3] ^ words[3])) != 0;
    };
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = (sum ^ sum >> 32) * 0x9e3779b97f4a7c15 >> 32 & mask;
    while (slots_[slot] != absent && differs(positions_[slots_[slot]])) slot = (slot + 1) & mask;
    return slot;
  }

  std::vector<std::uint32_t> slots_;
  std::vector<Words> positions_;
};

// The nodes that one step has led to, by the crits and hits that it left. Converting and the cover roll reach
// each of theirs many times, and this spares most of the hashing.
class NodesByResults {
 public:
  // Forgets them all, unless the step last began from a tally that differed only in its crits and hits.
  void begin_from(const Tally<Count>& t, int dice) {
    static_assert(offsetof(Tally<Count>, crits) == 0 && offsetof(Tally<Count>, hits) == 1);
    const auto rest = [](const Tally<Count>& tally) { return reinterpret_cast<const char*>(&tally) + 2; };
    if (!nodes_.empty() && std::memcmp(rest(t), rest(from_), sizeof t - 2) == 0) return;
    from_ = t;
    side_ = dice + 1;
    nodes_.assign(side_ * side_, Positions::absent);
  }

  std::uint32_t& operator[](const Tally<Count>& left) { return nodes_[left.crits * side_ + left.hits]; }

 private:
  Tally<Count> from_;
  std::size_t side_ = 0;
  std::vector<std::uint32_t> nodes_;
};

}  // namespace enfilade::legion
