// Best play for the lane roller. A Solution answers for one attack at a time, and slowly, but a long run asks
// it the same few questions over and over. So each thread remembers the answers in a hash table, whose keys
// are all the counts that a question holds, packed into one word. The attack roll has far the most
// questions, so unless the pool is large it has a plain table with a place for each.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "enfilade/dice/spreads.hpp"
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
    V answer[8];
    answers<1, sizeof(Tally<Count>)>(step, situation, answer);
    return {answer[0], answer[1]};
  }

  // Gives each lane's Reroll, and the dice that it lifts.
  template <class V>
  V lift(Step step, const Situation<V>& situation, Roll<V>& lifted) {
    if (step == Step::attack_roll && !attack_lifts_.empty()) return lift_attack_dice(situation, lifted);
    V answer[16];
    answers<2, count_of_counts>(step, situation, answer);
    for (int place = 0; place < 4 * colours; ++place) lifted[place / 4][place % 4] = answer[place];
    return answer[4 * colours];
  }

 private:
  static constexpr int count_of_counts = sizeof(Situation<Count>);
  static constexpr std::uint64_t no_key = ~std::uint64_t{0};
  static constexpr std::uint64_t known = std::uint64_t{1} << 63;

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
    std::vector<Packed> packed;  // ends with one for a byte past the key
    bool fits = true;            // if not, nothing is remembered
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
  [[nodiscard]] std::uint64_t ask_attack_lift(const Count* counts, int width, int lane) const;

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

  // The lane whose word is at this place, before or after transpose_bytes.
  static constexpr int lane_at(int place, int width) { return place % (width / 8) * 8 + place / (width / 8); }

  // From a word for each place to a row for each of its bytes.
  template <class V>
  static void to_rows(const std::uint64_t* words, V* rows) {
    typename V::Words square[8];
    for (int row = 0; row < 8; ++row) std::memcpy(&square[row], words + row * sizeof(V) / 8, sizeof(V));
    transpose_bytes(square);
    for (int row = 0; row < 8; ++row) rows[row] = std::bit_cast<V>(square[row]);
  }

  // A number for each way that a colour's dice can lie, from 0 up.
  template <class V>
  static V spread_number(const Faces<V>& faces, int dice) {
    const V results = faces[shows::crit] + faces[shows::hit];
    const V not_blank = results + faces[shows::surge];
    V number = faces[shows::crit];
    for (int n = 1; n <= dice; ++n)
      number += when(beyond(not_blank, n - 1), n * (n + 1) / 2) + when(beyond(results, n - 1), n);
    return number;
  }

  template <class V>
  V lift_attack_dice(const Situation<V>& situation, Roll<V>& lifted) {
    constexpr int width = sizeof(V);
    const auto number = [&](int colour) {
      return std::bit_cast<std::array<Count, width>>(
          spread_number(situation.roll[colour], setup_.dice[colour]));
    };
    const V spent =
        times(situation.tally.aims_rolled, setup_.observation + 1) + situation.tally.observation_spent;
    const std::array digits{std::bit_cast<std::array<Count, width>>(spent), number(0), number(1), number(2)};
    // Two halves of 16 bits are worked in fewer vectors than one number of 32.
    std::uint16_t high[width];
    std::uint16_t low[width];
    const std::array<std::uint16_t, colours> bases = spreads_;
    for (int lane = 0; lane < width; ++lane) {
      high[lane] = digits[0][lane] * bases[0] + digits[1][lane];
      low[lane] = digits[2][lane] * bases[2] + digits[3][lane];
    }
    std::uint64_t* const table = attack_lifts_.data();
    const std::size_t row = std::size_t{bases[1]} * bases[2];
    const auto entry_at = [&](int i) -> std::uint64_t& {
      return table[high[lane_at(i, width)] * row + low[lane_at(i, width)]];
    };

    std::uint64_t found[width];
    std::uint64_t all_known = known;
#pragma GCC unroll 64
    for (int i = 0; i < width; ++i) all_known &= found[i] = entry_at(i);
    for (int i = 0; all_known == 0 && i < width; ++i) {
      if (found[i] != 0) continue;
      std::uint64_t& entry = entry_at(i);
      if (entry == 0)
        entry = ask_attack_lift(reinterpret_cast<const Count*>(&situation), width, lane_at(i, width));
      found[i] = entry;
    }
    V rows[8];
    to_rows(found, rows);
    for (int place = 0; place < 4 * colours; ++place) {
      const auto pairs = std::bit_cast<typename V::Words>(rows[place / 2]);
      lifted[place / 4][place % 4] = std::bit_cast<V>(pairs >> place % 2 * 4 & 0x0f0f0f0f0f0f0f0f);
    }
    return rows[2 * colours];
  }

  // Only the first `asked` counts of the situation can be other than 0.
  template <int words, int asked, class V>
  void answers(Step step, const Situation<V>& situation, V* rows) {
    using Words = typename V::Words;
    constexpr int width = sizeof(V);
    const auto* const counts = reinterpret_cast<const Count*>(&situation);
    const auto lanes_at = [](const Count* bytes) {
      V lanes;
      std::memcpy(&lanes, bytes, width);
      return lanes;
    };
    Table& table = tables_[static_cast<int>(step)];
    V outgrown = table.entries.empty();
#pragma GCC unroll 64
    for (int i = 0; i < asked; ++i)
      outgrown = most(outgrown, beyond(lanes_at(counts + i * width), table.largest[i]));
    if (any(outgrown)) repack(table, counts, width);

    Words keys[8];
    const Packed* packed = table.packed.data();
#pragma GCC unroll 8
    for (int byte = 0; byte < 8; ++byte) {
      Words key{};
      for (; packed->byte == byte; ++packed)
        key |= std::bit_cast<Words>(lanes_at(counts + packed->count * width)) << packed->shift;
      keys[byte] = key;
    }
    transpose_bytes(keys);
    const auto key_of = std::bit_cast<std::array<std::uint64_t, width>>(keys);
    // Most keys are in their first slot. The others wait, so that no lane waits on a wrongly guessed branch.
    std::uint64_t found[words][width];
    int missed[width];
    int misses = 0;
#pragma GCC unroll 4
    for (int i = 0; i < width; ++i) {
      const Entry& entry = table.entries[table.first_slot(key_of[i])];
      for (int word = 0; word < words; ++word) found[word][i] = entry.answer[word];
      missed[misses] = i;
      misses += entry.key != key_of[i] ? 1 : 0;
    }
    for (const int i : std::span(missed, misses)) {
      const Answer answer = find_or_ask(step, key_of[i], counts, width, lane_at(i, width));
      for (int word = 0; word < words; ++word) found[word][i] = answer[word];
    }
    for (int word = 0; word < words; ++word) to_rows(found[word], rows + 8 * word);
  }

  const Player& player_;
  Preparation<Count> preparation_;
  Setup<Count> setup_;
  std::array<Table, step_count> tables_;
  // A Lift's dice, two counts to a byte, then its Reroll, and then the bit `known`.
  std::vector<std::uint64_t> attack_lifts_;
  std::array<std::uint16_t, colours> spreads_{};  // of each colour
};

}  // namespace enfilade::legion
