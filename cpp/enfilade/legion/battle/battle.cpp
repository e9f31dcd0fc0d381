#include "enfilade/legion/battle/battle.hpp"

#include <algorithm>
#include <utility>

#include "enfilade/error.hpp"
#include "enfilade/legion/attack/attack.hpp"

namespace enfilade::legion::battle {
namespace {

void require_at_most(const std::string& field, const auto& list, int most, const std::string& what) {
  if (std::ssize(list) <= most) return;
  throw Error(field, "has " + std::to_string(list.size()) + " " + what + ", and the limit is " +
                         std::to_string(most));
}

template <class Keywords>
void check_keywords(const Keywords& keywords, const std::string& field) {
  Keywords::fields(keywords, [&](const char* name, Count x) {
    if (x != unlimited || std::string_view(name) != "armor") require_between(field + "." + name, x, 0, max_x);
  });
}

void check(const Weapon& weapon, const Profile& unit, const std::string& field) {
  require_between(field + ".range", weapon.longest, 0, unlimited);
  require_between(field + ".range", weapon.shortest, 0, unlimited);
  for (const int dice : weapon.dice) require_between(field + ".dice", dice, 0, max_dice);
  require_between(field + ".card", weapon.card, absent, std::ssize(unit.cards) - 1);
  require_between(field + ".mini", weapon.mini, absent, unit.minis - 1);
  require_between(field + ".arcs", static_cast<std::int64_t>(weapon.arcs), 0, 15);
  check_keywords(weapon.keywords, field);
}

void check(const Start& start, const Profile& unit, const Box& edges) {
  const auto places = std::ssize(start.places);
  if (places > 1 && places != unit.minis) {
    throw Error(unit.name, "has " + std::to_string(unit.minis) + " minis, but " + std::to_string(places) +
                               " places are given");
  }
  for (const Point place : start.places) {
    if (!edges.holds({place, unit.radius})) throw Error(unit.name, "is not wholly on the table");
  }
  require_between(unit.name + ".facing", start.facing, absent, 359);
  require_between(unit.name + ".wounds", start.wounds, 0, unit.minis * unit.health - 1);
  for (std::size_t token = 0; token < token_names.size(); ++token) {
    const bool single = static_cast<Token>(token) == Token::standby;
    require_between(unit.name + "." + std::string(token_names[token]), start.tokens[token], 0,
                    single ? 1 : max_tokens);
  }
  if (start.tokens[static_cast<int>(Token::suppression)] > 0 && (!unit.is_trooper() || unit.courage == 0)) {
    throw Error(unit.name, "cannot hold suppression");
  }
  if (start.damage != Damage::none && !unit.can_be_damaged()) {
    throw Error(unit.name, "has no resilience, so it cannot be damaged");
  }
}

void check(const Profile& unit, const Box& edges) {
  const std::string& name = unit.name;
  require_between(name + ".points", unit.points, 0, 10'000);
  require_between(name + ".minis", unit.minis, 1, max_minis);
  require_between(name + ".health", unit.health, 1, max_x);
  require_between(name + ".courage", unit.courage, 0, max_x);
  require_between(name + ".resilience", unit.resilience, 0, max_x);
  require_between(name + ".speed", unit.speed, 0, top_speed);
  require_between(name + ".base_mm", 2 * std::int64_t{unit.radius} / geometry::millimetre, 10, 200);
  require_between(name + ".height", unit.height, 0, geometry::max_table_side);
  require_between(name + ".defense", unit.defense, defense_die::white, defense_die::red);
  require_between(name + ".surge", unit.surge, 0, surge_to::crit);
  require_between(name + ".defense_surge", unit.defense_surge, 0, surge_to::block);
  require_between(name + ".weak_arcs", static_cast<std::int64_t>(unit.weak_arcs), 0, 15);
  require_at_most(name, unit.weapons, max_weapons, "weapons");
  require_at_most(name, unit.cards, max_cards, "cards");
  check_keywords(unit.keywords, name);
  for (const Weapon& weapon : unit.weapons) check(weapon, unit, name + ".weapons");
  for (const Card& card : unit.cards) {
    require_between(name + ".cards.x", card.x, 0, card.effect == Effect::push ? top_speed : max_tokens);
    require_between(name + ".cards.range", card.range, 0, 20);
  }
  check(unit.start, unit, edges);
}

void check(const Mission& mission, const geometry::Table& table) {
  require_between("mission.rounds", mission.rounds, 1, max_rounds);
  require_at_most("mission", mission.points_of_interest, max_points_of_interest, "points of interest");
  for (const PointOfInterest& point : mission.points_of_interest) {
    require_between("mission.points_of_interest", point.piece, 0, std::ssize(table.pieces()) - 1);
    require_between("mission.points_of_interest.worth", point.worth, 0, 100);
  }
}

void check_side(const Battle& battle, int side) {
  const std::string field = "sides[" + std::to_string(side) + "]";
  if (battle.armies[side] == 0) throw Error(field, "has no units");
  if (battle.zones[side].empty()) throw Error(field, "has no deployment zone");
  require_at_most(field, battle.zones[side], max_zones, "zones");
  for (const Box& zone : battle.zones[side]) {
    const Box& edges = battle.table.edges();
    if (!edges.holds({zone.low}) || !edges.holds({zone.high})) throw Error(field, "has a zone off the table");
  }
  require_at_most(field, battle.hands[side], max_hand, "command cards");
  for (const Command& card : battle.hands[side]) {
    require_between(field + ".hand.pips", card.pips, 0, 20);
    require_between(field + ".hand.orders", card.orders, 0, max_army);
    require_between(field + ".hand.commander", card.commander, absent, battle.unit_count() - 1);
    if (card.commander != absent && !has(battle.armies[side], card.commander)) {
      throw Error(field + ".hand", "holds a card of an enemy commander");
    }
  }
}

}  // namespace

Battle::Battle(Plan plan) : Plan(std::move(plan)) {
  for (const Profile& unit : units) require_between(unit.name + ".side", unit.side, 0, 1);
  for (int side = 0; side < 2; ++side) {
    const auto size = std::ranges::count(units, side, &Profile::side);
    if (size <= max_army) continue;
    throw Error("sides[" + std::to_string(side) + "]",
                "has " + std::to_string(size) + " units, and the limit is " + std::to_string(max_army));
  }
  for (int index = 0; index < unit_count(); ++index) {
    const Profile& unit = units[index];
    check(unit, table.edges());
    const auto enrol = [&](Set& set, bool member) { set |= member ? only(index) : 0; };
    enrol(armies[unit.side], true);
    enrol(troopers, unit.is_trooper());
    enrol(lockable, unit.is_trooper() && (rules.immune_melee_bars_contact || !unit.keywords.immune_melee));
    enrol(ground_vehicles, unit.type == Type::ground_vehicle);
    enrol(obstacles, unit.type == Type::ground_vehicle || unit.keywords.hover_ground);
    enrol(sentries, unit.is_trooper() || (rules.vehicles_stand_by && has(obstacles, index)));
    if (unit.start.tokens[static_cast<int>(Token::standby)] > 0 && !has(sentries, index)) {
      throw Error(unit.name, "cannot hold a standby token under these rules");
    }
    enrol(clones, unit.type == Type::clone_trooper);
    enrol(jammers, unit.keywords.comms_jammer);
    enrol(guardians, unit.is_trooper() && unit.keywords.guardian);
    enrol(compellers, unit.compels != 0);
    enrol(uplinks, unit.cards_with(Effect::uplink) != 0);
    enrol(improvisers, unit.cards_with(Effect::improvise) != 0);
    screens[index] = table.at_least_as_tall_as(unit.height);
  }
  check(mission, table);
  check_side(*this, 0);
  check_side(*this, 1);

  shelters = table.with(Cover::light) | table.with(Cover::heavy);
  barriers[0] = table.with(geometry::Going::impassable);
  for (const PointOfInterest& point : mission.points_of_interest) barriers[0] &= ~only(point.piece);
  for (int bands = 1; bands < std::ssize(barriers); ++bands) {
    barriers[bands] = barriers[0] & table.at_least_as_tall_as(bands * band_length + 1);
  }
  for (const geometry::Piece& piece : table.pieces()) {
    const Point centre = piece.box.centre();
    outlines.push_back({centre, geometry::distance(centre, piece.box.high) + piece.radius});
  }
}

int Battle::facing_out(Point from) const {
  const Point corner = table.edges().high;
  const std::array distances{from.y, corner.y - from.y, from.x, corner.x - from.x};
  constexpr std::array facings{270, 90, 180, 0};
  return facings[std::ranges::min_element(distances) - distances.begin()];
}

}  // namespace enfilade::legion::battle
