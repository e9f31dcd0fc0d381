// Keywords: as a card prints them, and as the values that a unit or a weapon has.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "enfilade/batch/counts.hpp"
#include "enfilade/legion/cards/keyword_table.hpp"

namespace enfilade::legion {

#define ENFILADE_KEY(key, ...) key,
enum class Keyword : std::uint16_t { ENFILADE_KEYWORDS(ENFILADE_KEY) unknown };
#undef ENFILADE_KEY

inline constexpr int keyword_count = static_cast<int>(Keyword::unknown);

namespace keyword_role {

// It forms a pool or changes its result. Any other acts before or after a pool, or on another unit.
inline constexpr int in_pool = 1;
// A battle models it on a unit, on a weapon, or on an upgrade card itself.
inline constexpr int of_unit = 2, of_weapon = 4, of_card = 8;
// It has done its work once the army is built.
inline constexpr int of_army = 16;
// A battle models it only under the switch `cards_act_in_full`.
inline constexpr int in_full = 32;
// No ability can give it or take it away.
inline constexpr int printed_only = 64;
// It decides which weapons may fire, so it comes too late once a pool is formed.
inline constexpr int picks_weapons = 128;
// It follows from what a card prints, as AI: Move does from "AI: Dodge, Move".
inline constexpr int implied = 256;
// No card prints it: it holds what an ability's lasting step has done.
inline constexpr int unprinted = 512;
// An ability gives it by `rule` and its key, or by `forbid` if that starts with "no_".
inline constexpr int by_rule = 1024;
inline constexpr int rule = of_unit | unprinted | by_rule;
// It always has words after a colon, which keyword_cards.cpp turns into abilities.
inline constexpr int of_words = 2048;
// A unit is worse off with it.
inline constexpr int handicap = 4096;
// Of two values, the higher counts.
inline constexpr int highest = 8192;

struct Row {
  std::string_view key;
  std::string_view name;
  int roles;
};

inline constexpr auto rows = std::to_array<Row>({
#define ENFILADE_ROW(key, name, roles) Row{#key, name, roles},
    ENFILADE_KEYWORDS(ENFILADE_ROW)
#undef ENFILADE_ROW
        Row{"", "", 0}});

}  // namespace keyword_role

constexpr const keyword_role::Row& row_of(Keyword keyword) {
  return keyword_role::rows[static_cast<int>(keyword)];
}
constexpr bool has_role(Keyword keyword, int roles) { return (row_of(keyword).roles & roles) != 0; }

constexpr Keyword keyword_with_key(std::string_view key) {
  int row = 0;
  while (row < keyword_count && keyword_role::rows[row].key != key) ++row;
  return static_cast<Keyword>(row);
}

// "Weak Point 1: Rear" has the name "Weak Point", an x of 1, and is of "Rear".
struct PrintedKeyword {
  Keyword keyword = Keyword::unknown;
  std::string name;
  std::optional<int> x;
  std::string of;  // "X" if the value varies during the game

  static PrintedKeyword parse(std::string_view text);

  // Its X. Without one, Armor is `unlimited` and any other is 1.
  [[nodiscard]] int value() const { return x.value_or(keyword == Keyword::armor ? unlimited : 1); }
  // What follows the colon, as keys: "rear", "sides".
  [[nodiscard]] std::vector<std::string> options() const;
  [[nodiscard]] std::string text() const;

  bool operator==(const PrintedKeyword&) const = default;
};

using PrintedKeywords = std::vector<PrintedKeyword>;

bool has(std::span<const PrintedKeyword> printed, Keyword keyword);

// The X of every keyword, or 1 for one that has none.
class KeywordValues {
 public:
  KeywordValues() = default;
  explicit KeywordValues(std::span<const PrintedKeyword> printed) {
    for (const PrintedKeyword& one : printed) add(one.keyword, one.value());
  }

  [[nodiscard]] int operator[](Keyword keyword) const { return values_[static_cast<int>(keyword)]; }
  void set(Keyword keyword, int x) { values_[static_cast<int>(keyword)] = static_cast<Count>(x); }
  void add(Keyword keyword, int x) { set(keyword, joined(keyword, (*this)[keyword], x)); }

  // What two sources of a keyword give together.
  static constexpr int joined(Keyword keyword, int one, int other) {
    if (has_role(keyword, keyword_role::highest) || one == unlimited || other == unlimited)
      return most(one, other);
    return least(one + other, unlimited - 1);
  }

  bool operator==(const KeywordValues&) const = default;

 private:
  std::array<Count, keyword_count + 1> values_{};
};

}  // namespace enfilade::legion
