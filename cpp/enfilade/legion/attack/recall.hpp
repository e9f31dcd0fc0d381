// Best play for the lane roller. A Solution answers for one attack at a time, and slowly, but a long run asks
// it the same few questions over and over. So each thread remembers the answers in a hash table, whose keys
// are all the counts that a question holds, packed into one word.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "enfilade/legion/attack/resolution.hpp"

namespace enfilade::legion {

// All that a player sees when it makes a choice. The roll is empty in a step that throws no dice.
template <class V>
struct Situation {
  Tally<V> tally;
  Roll<V> roll{};
};

// `V` is always a batch::Lanes.
class Recall {
 public:
  Recall(const Player& player, const Attack& attack, const Edition& edition);

  [[nodiscard]] const Preparation<Count>& preparation() const { return preparation_; }

  template <class V>
  Choice<V> choose(Step step, const Situation<V>& situation) {
    const auto counts = answers<1>(step, situation);
    return {counts[0], counts[1]};
  }

  // Gives each lane's Reroll, and the dice that it lifts.
  template <class V>
  V lift(Step step, const Situation<V>& situation, Roll<V>& lifted) {
    const auto counts = answers<2>(step, situation);
    for (int place = 0; place < 4 * colours; ++place) lifted[place / 4][place % 4] = counts[place];
    return counts[4 * colours];
  }

 private:
  static constexpr int count_of_counts = sizeof(Situation<Count>);
  static constexpr std::uint64_t no_key = ~std::uint64_t{0};

  // The bytes of a Choice, or else of a Lift's dice and then its Reroll.
  using Answer = std::array<std::uint64_t, 2>;
  struct Entry {
    std::uint64_t key = no_key;
    Answer answer{};
  };
  // Where a count goes in the key. It gets as many bits as it has needed so far, all within one byte.
  struct Packed {
    int count;
    int byte;
    int shift;
  };
  struct Table {
    std::array<Count, count_of_counts> largest{};
    std::vector<Packed> packed;
    bool fits = true;  // if not, nothing is remembered
    std::vector<Entry> entries;
    int slot_shift = 0;
    std::size_t filled = 0;

    [[nodiscard]] std::size_t first_slot(std::uint64_t key) const {
      return key * 0x9e3779b97f4a7c15 >> slot_shift;
    }
    [[nodiscard]] Entry& place_for(std::uint64_t key);
    void resize(std::size_t slots);
  };

  // `counts` is a Situation with `width` lanes, as bytes.
  static void repack(Table& table, const Count* counts, int width);
  Answer find_or_ask(Step step, std::uint64_t key, const Count* counts, int width, int lane);

  // Turns each square of eight words by eight bytes. Byte b of word w in row r becomes byte r of word w in
  // row b, so eight rows of counts become a word for each lane, or the reverse.
  template <class Words>
  static void transpose_bytes(Words* rows) {
    constexpr std::array<std::uint64_t, 3> masks{0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
    for (int round = 0; round < 3; ++round) {
      for (int row = 0, apart = 1 << round; row < 8; ++row) {
        if ((row & apart) != 0) continue;
        const Words differing = (rows[row] >> 8 * apart ^ rows[row + apart]) & masks[round];
        rows[row] ^= differing << 8 * apart;
        rows[row + apart] ^= differing;
      }
    }
  }

  template <int words, class V>
  std::array<V, 8 * words> answers(Step step, const Situation<V>& situation) {
    using Words = typename V::Words;
    constexpr int width = sizeof(V);
    const auto* const counts = reinterpret_cast<const Count*>(&situation);
    const auto count = [&](int number) {
      V lanes;
      std::memcpy(&lanes, counts + number * width, width);
      return lanes;
    };
    Table& table = tables_[static_cast<int>(step)];
    V outgrown = table.entries.empty();
    for (int i = 0; i < count_of_counts; ++i) outgrown = most(outgrown, beyond(count(i), table.largest[i]));
    if (any(outgrown)) repack(table, counts, width);

    Words keys[8]{};
    for (const auto [number, byte, shift] : table.packed)
      keys[byte] |= std::bit_cast<Words>(count(number)) << shift;
    transpose_bytes(keys);
    const auto key_of = std::bit_cast<std::array<std::uint64_t, width>>(keys);
    std::array<std::array<std::uint64_t, width>, words> found;
    // All at once, since a wrongly guessed branch below would keep the next lane waiting for memory.
    for (const auto key : key_of) __builtin_prefetch(&table.entries[table.first_slot(key)]);
    for (int i = 0; i < width; ++i) {
      const Entry& entry = table.entries[table.first_slot(key_of[i])];
      const int lane = i % (width / 8) * 8 + i / (width / 8);
      const Answer answer =
          entry.key == key_of[i] ? entry.answer : find_or_ask(step, key_of[i], counts, width, lane);
      for (int word = 0; word < words; ++word) found[word][i] = answer[word];
    }
    Words rows[8 * words];
    std::memcpy(rows, &found, sizeof rows);
    for (int word = 0; word < words; ++word) transpose_bytes(rows + 8 * word);
    return std::bit_cast<std::array<V, 8 * words>>(rows);
  }

  const Player& player_;
  Preparation<Count> preparation_;
  Setup<Count> setup_;
  std::array<Table, step_count> tables_;
};

}  // namespace enfilade::legion
