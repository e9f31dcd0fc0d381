// One battle's fixed facts: its rules, table, mission, armies and command cards.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "enfilade/geometry/terrain.hpp"
#include "enfilade/legion/attack/edition.hpp"
#include "enfilade/legion/battle/keywords.hpp"
#include "enfilade/legion/battle/rules.hpp"
#include "enfilade/play/game.hpp"

namespace enfilade::legion::battle {

using geometry::Base;
using geometry::Box;
using geometry::Cover;
using geometry::has;
using geometry::Length;
using geometry::Members;
using geometry::only;
using geometry::Point;
using geometry::Set;
using play::max_units;

inline constexpr int max_army = max_units / 2;
inline constexpr int max_minis = 12;
inline constexpr int max_weapons = 8;
inline constexpr int max_cards = 16;
inline constexpr int max_hand = 12;
inline constexpr int max_zones = 4;
inline constexpr int max_points_of_interest = 8;
inline constexpr int max_rounds = 50;
inline constexpr int top_speed = 3;
inline constexpr int absent = -1;

inline constexpr Length band_length = 6 * geometry::inch;
inline constexpr Length half_band = band_length / 2;

enum class Rank : std::uint8_t { commander, operative, corps, special_forces, support, heavy };
enum class Type : std::uint8_t { trooper, clone_trooper, droid_trooper, ground_vehicle, repulsor_vehicle };
enum class Token : std::uint8_t { aim, dodge, surge, standby, suppression, ion, poison, immobilize };
enum class Damage : std::uint8_t { none, damaged, disabled, weapon_destroyed };
enum class Victory : std::uint8_t { elimination, points, hold, research, breakthrough };

inline constexpr int ranks = 6;
inline constexpr std::array<std::string_view, 8> token_names{"aim",         "dodge", "surge",  "standby",
                                                             "suppression", "ion",   "poison", "immobilize"};
using Tokens = std::array<Count, token_names.size()>;

// What the `use` action does with a card.
enum class Effect : std::uint8_t {
  none,
  spotter,
  take_cover,
  dodge,
  arsenal,
  full_pivot,
  suppress,
  choke,
  push,
  throw_weapon,
  uplink,
  improvise,
};

// A set of arcs. Arc k opens around the facing plus 90 k degrees: front, left, rear, right.
using Arcs = Set;

struct Weapon {
  bool melee = false;
  int shortest = 0;  // in range bands
  int longest = 0;   // 0 if it is no ranged weapon
  std::array<int, 3> dice{};
  WeaponKeywords keywords;
  Arcs arcs = 0;  // none: it fires all round
  int card = absent;
  int mini = absent;  // the only one that may use it
  bool grenade = false;
};

// An upgrade, or a card action on the unit's own card.
struct Card {
  Effect effect = Effect::none;
  int x = 0;
  int range = 0;
  bool free = false;
  bool exhausts = false;
  bool cycle = false;
  bool force = false;
};

struct Start {
  std::vector<Point> places;  // none, the leader's, or every mini's
  int facing = absent;
  int wounds = 0;
  Tokens tokens{};
  Damage damage = Damage::none;
};

// A unit with its upgrades. A courage or a resilience of 0 is the printed dash.
struct Profile {
  std::string name;
  int side = 0;
  Rank rank = Rank::corps;
  Type type = Type::trooper;
  int points = 0;
  int minis = 1;
  int health = 1;
  int courage = 0;
  int resilience = 0;
  int speed = 0;
  Length radius = 0;
  Length height = 0;
  bool notched = false;
  Count defense = 0;  // these three are as in an Attack
  Count surge = 0;
  Count defense_surge = 0;
  UnitKeywords keywords;
  Arcs weak_arcs = 0;
  std::vector<Weapon> weapons;
  std::vector<Card> cards;
  Set coordinates = 0;
  Set entourage = 0;
  Set compels = 0;
  Start start;

  [[nodiscard]] bool is_trooper() const { return type < Type::ground_vehicle; }
  [[nodiscard]] bool can_be_damaged() const { return !is_trooper() && resilience != 0; }
  [[nodiscard]] bool has_ai() const {
    return keywords.ai_aim || keywords.ai_attack || keywords.ai_dodge || keywords.ai_move;
  }

  // How far the leader's centre goes in a full move: the tool, and the base from one end of it to the other.
  [[nodiscard]] Length travel(int at_speed) const {
    return (25 + 50 * at_speed - (notched ? 6 : 0)) * geometry::millimetre + 2 * radius;
  }

  [[nodiscard]] Set cards_with(Effect effect) const {
    Set found = 0;
    for (int card = 0; card < std::ssize(cards); ++card)
      found |= cards[card].effect == effect ? only(card) : 0;
    return found;
  }
};

struct Command {
  int pips = 0;
  int orders = 0;
  bool returns = false;
  int commander = absent;
  Set units = 0;
};

struct PointOfInterest {
  int piece = 0;
  int worth = 1;
};

struct Mission {
  Victory victory = Victory::points;
  int rounds = 6;
  int scoring_from = 1;
  int winning_score = 0;
  std::vector<PointOfInterest> points_of_interest;
};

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
  Set jammers = 0;
  Set guardians = 0;
  Set compellers = 0;
  Set uplinks = 0;
  Set improvisers = 0;

  // Pieces
  Set shelters = 0;                      // those that give cover
  std::array<Set, 21> barriers{};        // those that stop a unit which clears that many bands
  std::array<Set, max_units> screens{};  // those at least as tall as each unit
  std::vector<Base> outlines;            // a circle around each
};

}  // namespace enfilade::legion::battle
