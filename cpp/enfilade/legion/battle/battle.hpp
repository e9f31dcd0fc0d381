// One battle's fixed facts: its rules, table, mission, armies and command cards.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "enfilade/geometry/terrain.hpp"
#include "enfilade/legion/attack/attack.hpp"
#include "enfilade/legion/attack/edition.hpp"
#include "enfilade/legion/battle/ability_index.hpp"
#include "enfilade/legion/battle/missions/mission.hpp"
#include "enfilade/legion/battle/rules.hpp"
#include "enfilade/play/game.hpp"

namespace enfilade::legion::battle {

using geometry::Base;
using geometry::Box;
using geometry::Cover;
using play::max_units;

inline constexpr int max_army = max_units / 2;
inline constexpr int max_hand = 12;
inline constexpr int max_zones = 4;
inline constexpr int max_rounds = 50;

inline constexpr Length band_length = 6 * geometry::inch;
inline constexpr Length half_band = band_length / 2;

inline constexpr int ranks = rank_names.size();

// A circle around a piece.
inline Base outline_of(const geometry::Piece& piece) {
  const Point centre = piece.box.centre();
  return {centre, geometry::distance(centre, piece.box.high) + piece.radius};
}

struct Plan {
  Edition edition;
  Rules rules;
  geometry::Table table;
  std::array<std::vector<Box>, 2> zones;  // blue's, then red's
  Mission mission;
  std::vector<Profile> units;
  std::array<std::vector<Command>, 2> hands;
};

// A plan that has been checked, with the sets that spare a step from searching.
struct Battle : Plan {
  // Throws an Error that names what is impossible.
  explicit Battle(Plan plan);

  [[nodiscard]] int unit_count() const { return static_cast<int>(units.size()); }

  [[nodiscard]] int most_tokens(int unit, Token token) const {
    if (token == Token::standby) return has(sentries, unit) ? 1 : 0;
    return token == Token::shield ? std::min(units[unit].keywords[Keyword::shielded], max_tokens)
                                  : max_tokens;
  }

  [[nodiscard]] Set may_have(Keyword keyword) const { return abilities.holders(keyword); }

  // The facing from a point straight to the table edge nearest to it.
  [[nodiscard]] int facing_out(Point from) const;

  // Units
  std::array<Set, 2> armies{};
  Set troopers = 0;
  Set lockable = 0;  // those that can be engaged
  Set ground_vehicles = 0;
  Set obstacles = 0;  // those that block sight
  Set sentries = 0;   // those that may stand by
  Set clones = 0;
  Set hirelings = 0;         // mercenaries that have an affiliation
  Set field_commanders = 0;  // those that hold a commander token
  // These may have the keyword or the rule, by an ability if not in print.
  Set jammers = 0;
  Set guardians = 0;
  Set compellers = 0;
  Set courage_lenders = 0;  // whatever their rank
  // For each unit, those that share with it:
  std::array<Set, max_units> affiliates{};  // an affiliation
  std::array<Set, max_units> kin{};         // that, or a faction
  std::array<Set, max_units> namesakes{};

  AbilityIndex abilities;
  Set speed_changes = 0;

  // Pieces. Position::table() knows where the loose ones are.
  Set loose = 0;  // those that the mission moves, adds or removes
  [[nodiscard]] int loose_slot(int piece) const { return std::popcount(loose & (only(piece) - 1)); }
  Set shelters = 0;                      // those that give cover
  std::array<Set, 21> barriers{};        // those that stop a unit which clears that many bands
  std::array<Set, max_units> screens{};  // those at least as tall as each unit
  std::vector<Base> outlines;            // a circle around each
};

}  // namespace enfilade::legion::battle
