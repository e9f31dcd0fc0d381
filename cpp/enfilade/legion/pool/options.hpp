// What an attack by name depends on, besides the units' cards. docs/cards.md explains each option.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "enfilade/legion/attack/attack.hpp"
#include "enfilade/legion/attack/edition.hpp"
#include "enfilade/legion/cards/fielded.hpp"

namespace enfilade::legion::named {

enum class Arc : std::uint8_t { front, sides, rear };
inline constexpr auto arc_names = std::to_array<std::string_view>({"front", "sides", "rear"});

enum class Side : std::uint8_t { attacker, defender, guardian };
inline constexpr std::array sides{Side::attacker, Side::defender, Side::guardian};
inline constexpr auto side_names = std::to_array<std::string_view>({"attacker", "defender", "guardian"});

template <class T>
struct BySide {
  T attacker{}, defender{}, guardian{};

  T& operator[](Side side) {
    return side == Side::attacker ? attacker : side == Side::defender ? defender : guardian;
  }
  const T& operator[](Side side) const {
    return side == Side::attacker ? attacker : side == Side::defender ? defender : guardian;
  }
};

// A side that is null has no card, and is only what its keys say.
using Units = BySide<const FieldedUnit*>;

inline constexpr int melee_band = 0;
// With no range given, an attacker takes the first of these at which it has a weapon.
inline constexpr std::array usual_bands{2, 1, 3, 4, 5, melee_band};

struct Situation {
  RuleSet rules = RuleSet::current;
  Edition edition = edition_of(RuleSet::current);
  std::optional<int> band;  // `melee_band` for an overrun too
  Arc arc = Arc::front;     // the attacker's arc that holds the defender
  Arc defender_arc = Arc::front;
  int pips = 1;
  bool overrun = false;
  bool moved = false;
  bool engaged = false;
  bool exhausted = false;
  bool high_ground = false;
  bool on_mission = false;
  bool dug_in = false;
  bool wheel_mode = false;

  [[nodiscard]] bool melee() const { return band == melee_band && !overrun; }
  [[nodiscard]] bool ranged() const { return band != melee_band; }
  // "at range 3", "in melee" or "in an overrun". It needs a band.
  [[nodiscard]] std::string where() const;
};

// The rows of the attack's table that the user has set. They add to the cards, or override them.
class GivenKeys {
 public:
  using Key = Count Attack::*;

  void set(Key key, int value);
  [[nodiscard]] std::optional<int> operator[](Key key) const;
  [[nodiscard]] auto begin() const { return values_.begin(); }
  [[nodiscard]] auto end() const { return values_.end(); }

 private:
  std::vector<std::pair<Key, Count>> values_;
};

// A weapon that the attacker must use.
struct Pick {
  std::string name;           // some words of its name or its card's, unless `number` is given
  std::optional<int> number;  // its place in `weapons_on_offer`
  std::optional<int> minis;   // how many add it, if not as many as is best
};

struct Options {
  Situation situation;
  GivenKeys given;
  BySide<std::vector<Keyword>> given_keywords;  // which the account then leaves out
  std::optional<int> attacker_minis;
  std::vector<Pick> weapons;
};

// Reads a scenario, whose keys may be nested or dotted, all but each side's `unit` and `upgrades`.
void read(const Data& data, Options& options, const std::string& field);

// The row of the attack's table that takes a keyword on one side, or null if there is none.
const Field* row_for(Side side, Keyword keyword);

}  // namespace enfilade::legion::named
