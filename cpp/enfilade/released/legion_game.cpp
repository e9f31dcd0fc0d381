#include "enfilade/released/legion_game.hpp"

#include "enfilade/legion/battle/standard_abilities.hpp"

namespace enfilade::legion::game {
namespace {

void give(KeywordValues& values, std::string_view key, int x) {
  if (x != unlimited || key != "armor") require_between(key, x, 0, max_x);
  if (key == "order_range") key = "commanding_presence";
  if (key == "lends_assault") key = "shared_assault";
  if (key == "surge_crit") key = "surge_to_crit";
  values.set(keyword_with_key(key), x);
}

#define ENFILADE_GIVE(name) give(values, #name, given.name);
KeywordValues values_of(const UnitKeywords& given) {
  KeywordValues values;
  ENFILADE_UNIT_KEYWORDS(ENFILADE_GIVE)
  return values;
}

KeywordValues values_of(const WeaponKeywords& given) {
  KeywordValues values;
  ENFILADE_WEAPON_KEYWORDS(ENFILADE_GIVE)
  return values;
}
#undef ENFILADE_GIVE

battle::Weapon weapon_of(const Weapon& given) {
  const Set users = given.mini < 0 || given.mini >= max_minis ? ~Set{0} : only(given.mini);
  return {.melee = given.melee,
          .shortest = given.shortest,
          .longest = given.longest,
          .dice = {given.dice[0], given.dice[1], given.dice[2]},
          .keywords = values_of(given.keywords),
          .arcs = given.arcs,
          .card = given.card,
          .mini = given.mini,
          .ranged_users = users,
          .melee_users = users,
          .grenade = given.grenade};
}

battle::Card card_of(const Card& given, const Rules& rules) {
  using enum Keyword;
  constexpr std::array effects{unknown,    spotter,     take_cover,      force_reflexes,
                               arsenal,    full_pivot,  jedi_mind_trick, force_choke,
                               force_push, saber_throw, hq_uplink,       improvised_orders};
  battle::Card card{.exhausts = given.exhausts, .cycle = given.cycle, .force = given.force};
  if (given.effect == Effect::none) return card;
  UpgradeCard printed;
  printed.action = given.free ? CardAction::free : CardAction::card;
  printed.exhaust = given.exhausts;
  card.effect = {effects.at(static_cast<int>(given.effect)), "x", given.x, ""};
  Ability& ability = card.abilities.emplace_back(battle::effect_ability(card.effect, printed, rules));
  require_between("cards.range", given.range, 0, 20);
  if (given.effect == Effect::throw_weapon) ability.steps[1].amount.each = given.range;
  for (Clause& clause : ability.steps[0].subject.clauses) {
    if (ability.takes_target() && clause.tests[0].kind == Test::Kind::within)
      clause.tests[0].value = given.range;
  }
  return card;
}

battle::Profile profile_of(const Profile& given, const Rules& rules) {
  const auto trait =
      std::ranges::find(trait_names, given.type < Type::ground_vehicle ? "trooper" : "vehicle");
  battle::Profile unit{.name = given.name,
                       .side = given.side,
                       .rank = given.rank,
                       .type = given.type,
                       .traits = 1U << (trait - trait_names.begin()),
                       .points = given.points,
                       .minis = given.minis,
                       .health = given.health,
                       .courage = given.courage,
                       .resilience = given.resilience,
                       .speed = given.speed,
                       .radius = given.radius,
                       .height = given.height,
                       .notched = given.notched,
                       .defense = static_cast<DefenseDie>(given.defense),
                       .surge = static_cast<AttackSurge>(given.surge),
                       .defense_surge = static_cast<DefenseSurge>(given.defense_surge),
                       .keywords = values_of(given.keywords),
                       .weak_arcs = given.weak_arcs,
                       .coordinates = given.coordinates,
                       .entourage = given.entourage,
                       .compels = given.compels,
                       .start = given.start};
  unit.roster.fill({given.health});
  for (const Weapon& weapon : given.weapons) unit.weapons.push_back(weapon_of(weapon));
  for (const Card& card : given.cards) unit.cards.push_back(card_of(card, rules));
  return unit;
}

}  // namespace

Plan::operator battle::Plan() const {
  battle::Plan plan{.edition = edition,
                    .rules = rules,
                    .table = table,
                    .zones = zones,
                    .mission = mission,
                    .units = {},
                    .hands = hands};
  for (const Profile& unit : units) plan.units.push_back(profile_of(unit, rules));
  return plan;
}

std::shared_ptr<play::Engine> engine(const Plan& plan) { return battle::engine(plan); }

}  // namespace enfilade::legion::game
