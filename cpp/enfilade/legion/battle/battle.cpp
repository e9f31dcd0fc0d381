#include "enfilade/legion/battle/battle.hpp"

#include <algorithm>
#include <utility>

#include "enfilade/error.hpp"
#include "enfilade/legion/attack/attack.hpp"
#include "enfilade/legion/battle/missions/missions.hpp"

namespace enfilade::legion::battle {
namespace {

void require_at_most(const std::string& field, const auto& list, int most, const std::string& what) {
  if (std::ssize(list) <= most) return;
  throw Error(field, "has " + std::to_string(list.size()) + " " + what + ", and the limit is " +
                         std::to_string(most));
}

void check(const Weapon& weapon, const Profile& unit, const std::string& field) {
  require_between(field + ".range", weapon.longest, 0, unlimited);
  require_between(field + ".range", weapon.shortest, 0, unlimited);
  for (const int dice : {weapon.dice.red, weapon.dice.black, weapon.dice.white})
    require_between(field + ".dice", dice, 0, max_dice);
  require_between(field + ".card", weapon.card, absent, std::ssize(unit.cards) - 1);
  require_between(field + ".mini", weapon.mini, absent, unit.minis - 1);
  require_between(field + ".arcs", static_cast<std::int64_t>(weapon.arcs), 0, 15);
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
  int health = 0;
  for (const MiniProfile& mini : std::span(unit.roster.data(), unit.minis)) {
    require_between(unit.name + ".health", mini.health, 1, max_x);
    health += mini.health;
  }
  require_between(unit.name + ".wounds", start.wounds, 0, health - 1);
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
  require_between(name + ".defense", static_cast<int>(unit.defense), defense_die::white, defense_die::red);
  require_between(name + ".weak_arcs", static_cast<std::int64_t>(unit.weak_arcs), 0, 15);
  require_at_most(name, unit.weapons, max_weapons, "weapons");
  require_at_most(name, unit.cards, max_cards, "cards");
  for (const Weapon& weapon : unit.weapons) check(weapon, unit, name + ".weapons");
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
    const Set owners = card.characters | (card.commander == absent ? 0 : only(card.commander));
    if ((owners & ~battle.armies[side]) != 0)
      throw Error(field + ".hand", "holds a card of an enemy commander");
  }
}

// Only a battle that release 0.1.0 stored has the switch off, and no card of that release has abilities.
void check_old_cards(const Battle& battle) {
  const auto check_card = [](const auto& card) {
    if (!card.abilities.empty())
      throw Error("switches.cards_act_in_full", "is off, but " + card.name + " has abilities, which need it");
  };
  for (const Profile& unit : battle.units) {
    if (!unit.fielded) continue;
    check_card(*unit.fielded->card);
    for (const auto& upgrade : unit.fielded->upgrades) check_card(*upgrade);
  }
  for (const std::vector<Command>& hand : battle.hands) std::ranges::for_each(hand, check_card);
}

void find_relatives(Battle& battle) {
  for (int one = 0; one < battle.unit_count(); ++one) {
    battle.kin[one] = battle.namesakes[one] = only(one);
    const FieldedUnit* own = battle.units[one].fielded.get();
    if (own == nullptr) continue;
    if (!own->affiliation.empty() && has(own->keywords, Keyword::mercenary)) battle.hirelings |= only(one);
    for (int other = 0; other < battle.unit_count(); ++other) {
      const FieldedUnit* theirs = battle.units[other].fielded.get();
      if (theirs == nullptr) continue;
      if (!own->affiliation.empty() && own->affiliation == theirs->affiliation)
        battle.affiliates[one] |= only(other);
      if (own->card->faction == theirs->card->faction) battle.kin[one] |= only(other);
      if (own->card->name == theirs->card->name) battle.namesakes[one] |= only(other);
    }
    battle.kin[one] |= battle.affiliates[one];
  }
}

// The first Field Commander of an army that has no commander.
Set token_holder(const Battle& battle, int side) {
  Set found = 0;
  for (const int unit : Members{battle.armies[side]}) {
    if (battle.units[unit].rank == Rank::commander) return 0;
    if (found == 0 && battle.units[unit].keywords[Keyword::field_commander] > 0) found = only(unit);
  }
  return found;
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
  check(mission, table);
  missions::add_loose_pieces(*this);
  name_allies(units);
  for (int index = 0; index < unit_count(); ++index) {
    const Profile& unit = units[index];
    check(unit, table.edges());
    const auto enrol = [&](Set& set, bool member) { set |= member ? only(index) : 0; };
    enrol(armies[unit.side], true);
    enrol(troopers, unit.is_trooper());
    enrol(lockable, unit.is_trooper() &&
                        (rules.immune_melee_bars_contact || unit.keywords[Keyword::immune_melee] == 0));
    enrol(ground_vehicles, unit.type == Type::ground_vehicle);
    enrol(obstacles, unit.type == Type::ground_vehicle || unit.keywords[Keyword::hover_ground] > 0);
    enrol(sentries, unit.is_trooper() || (rules.vehicles_stand_by &&
                                          (has(obstacles, index) || unit.keywords[Keyword::hover_air] > 0)));
    if (unit.start.tokens[static_cast<int>(Token::standby)] > 0 && !has(sentries, index)) {
      throw Error(unit.name, "cannot hold a standby token under these rules");
    }
    enrol(clones, unit.type == Type::clone_trooper);
    enrol(compellers, unit.compels != 0);
    screens[index] = table.at_least_as_tall_as(unit.height);
  }
  check_side(*this, 0);
  check_side(*this, 1);
  if (!rules.cards_act_in_full) check_old_cards(*this);

  for (int side = 0; side < 2; ++side) {
    for (Command& card : hands[side])
      card.characters = (rules.cards_act_in_full ? card.characters : 0) |
                        (card.commander == absent ? 0 : only(card.commander));
    arm(units, side, hands[side], rules);
    field_commanders |= token_holder(*this, side);
  }
  for (const Profile& unit : units) {
    for (const int weapon : Members{unit.card_weapons})
      check(unit.weapons[weapon], unit, unit.name + ".weapons");
  }
  find_relatives(*this);

  abilities = AbilityIndex(units, hands, rules, missions::keywords_given(mission));
  jammers = may_have(Keyword::comms_jammer);
  guardians = may_have(Keyword::guardian) & troopers;
  compellers |= may_have(Keyword::compel) | may_have(Keyword::dauntless);
  courage_lenders =
      may_have(Keyword::courage_farther) | may_have(Keyword::command_vehicle) | field_commanders;
  for (const Keyword keyword : {Keyword::faster, Keyword::slower, Keyword::set_speed, Keyword::no_moves})
    speed_changes |= may_have(keyword);

  shelters = table.with(Cover::light) | table.with(Cover::heavy);
  barriers[0] = table.solid();
  for (const PointOfInterest& point : mission.points_of_interest) barriers[0] &= ~only(point.piece);
  barriers[0] &= ~loose;
  for (int bands = 1; bands < std::ssize(barriers); ++bands) {
    barriers[bands] = barriers[0] & table.at_least_as_tall_as(bands * band_length + 1);
  }
  for (const geometry::Piece& piece : table.pieces()) outlines.push_back(outline_of(piece));
}

int Battle::facing_out(Point from) const {
  const Point corner = table.edges().high;
  const std::array distances{from.y, corner.y - from.y, from.x, corner.x - from.x};
  constexpr std::array facings{270, 90, 180, 0};
  return facings[std::ranges::min_element(distances) - distances.begin()];
}

}  // namespace enfilade::legion::battle
