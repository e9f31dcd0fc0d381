// A battle as its file describes it.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "enfilade/geometry/terrain.hpp"
#include "enfilade/helldorado/attack.hpp"
#include "enfilade/helldorado/battle/command.hpp"

namespace enfilade::helldorado {

inline constexpr int max_side_units = 32;
inline constexpr int max_side_orders = 6;  // so that every order with every target fits one menu
inline constexpr int max_zones = 16;
inline constexpr int max_tokens = 250;
inline constexpr int no_unit = -1;

enum class Rank : std::uint8_t { officer, independent, trooper, lemure };

struct Spell {
  geometry::Length range = 0;
  int damage = 0;
  int cursed = 0;
  int cursed_turns = 0;
  bool remanent = false;
};

struct Order {
  int giver = 0;
  int cost = 0;
  bool permanent = false;
  Tint tint = Tint::none;
  std::optional<geometry::Length> range;
  Changes changes;
};

struct Zone {
  std::string faction;  // empty: every faction
  Changes changes;
};

struct Unit {
  int side = 0;
  Rank rank = Rank::trooper;
  geometry::Length radius = 0;
  geometry::Point at;
  int summoner = no_unit;
  int cost = 0;
  int dpt = 0;
  Tint tint = Tint::none;
  geometry::Length range = 0;
  Fighter card;  // with the wounds and the curse that it starts with
  DamageTable shot_damage{};
  std::optional<Spell> spell;
  std::string name;
  std::string faction;
  std::map<std::string, int, std::less<>> abilities;  // X, or 1 where there is none
  bool deploys = false;  // whether `at` is only its place in the line-up, which its player may change
};

struct Plan {
  Switches rules;
  geometry::Table table;
  std::vector<int> cover_pr;  // for each piece
  std::vector<Unit> units;
  std::vector<Order> orders;
  std::vector<Zone> zones;
  std::map<std::string, Changes, std::less<>> effects;
  std::array<std::optional<int>, 2> unmarked_dark;
};

}  // namespace enfilade::helldorado
