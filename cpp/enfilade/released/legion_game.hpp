// A Legion battle as programs of release 0.1.0 describe it: units as plain numbers, with no cards.
// New programs use legion/battle/profile.hpp.
#pragma once

#include "enfilade/legion/battle/game.hpp"

namespace enfilade::legion::game {

using battle::absent, battle::band_length, battle::half_band, battle::max_army, battle::max_minis,
    battle::max_units;
using battle::Act, battle::act, battle::Action, battle::Game, battle::kind_of, battle::State;
using battle::Arcs, battle::Damage, battle::Start, battle::Type, legion::Rank, legion::Token, legion::Tokens;
using battle::Base, battle::Box, battle::Cover, battle::has, battle::Length, battle::only, battle::Point,
    battle::Set;
using battle::Command, battle::Mission, battle::PointOfInterest, battle::Victory;
using battle::rule_switches, battle::Rules, battle::RuleSwitch;

// clang-format off
#define ENFILADE_UNIT_KEYWORDS(ROW) \
  /* Set-up and orders */ \
  ROW(bounty) ROW(scout) ROW(prepared_position) ROW(reliable) ROW(battle_meditation) ROW(order_range) \
  ROW(long_range_comlink) ROW(comms_jammer) \
  /* Activation */ \
  ROW(ai_aim) ROW(ai_attack) ROW(ai_dodge) ROW(ai_move) ROW(inspire) ROW(master_of_the_force) ROW(ready) \
  ROW(sentinel) ROW(charge) ROW(steady) ROW(relentless) ROW(barrage) \
  /* Movement */ \
  ROW(agile) ROW(tactical) ROW(jump) ROW(speeder) ROW(hover_ground) ROW(unhindered) ROW(scale) \
  ROW(climbing_vehicle) ROW(expert_climber) ROW(full_pivot) \
  /* Attacking */ \
  ROW(arsenal) ROW(gunslinger) ROW(hunter) ROW(tenacity) ROW(precise) ROW(sharpshooter) ROW(marksman) \
  ROW(duelist) ROW(makashi_mastery) ROW(jedi_hunter) \
  /* Defending */ \
  ROW(armor) ROW(block) ROW(cover) ROW(danger_sense) ROW(deflect) ROW(djem_so_mastery) ROW(duck_and_cover) \
  ROW(esteemed_leader) ROW(force_user) ROW(guardian) ROW(immune_blast) ROW(immune_melee) \
  ROW(immune_melee_pierce) ROW(immune_pierce) ROW(immune_range_1_weapons) ROW(impervious) ROW(low_profile) \
  ROW(nimble) ROW(outmaneuver) ROW(shien_mastery) ROW(soresu_mastery) ROW(uncanny_luck) ROW(unconcerned) \
  ROW(weak_point)

// These add up over a pool, and are keys of an Attack.
#define ENFILADE_POOL_KEYWORDS(ROW) \
  ROW(critical) ROW(immobilize) ROW(impact) ROW(ion) ROW(lethal) ROW(pierce) ROW(poison)
#define ENFILADE_POOL_FLAGS(ROW) \
  ROW(blast) ROW(immune_deflect) ROW(overwhelm) ROW(primitive) ROW(suppressive) ROW(tow_cable)

#define ENFILADE_WEAPON_KEYWORDS(ROW) \
  ENFILADE_POOL_KEYWORDS(ROW) ENFILADE_POOL_FLAGS(ROW) \
  ROW(anti_materiel) ROW(anti_personnel) ROW(assault) ROW(lends_assault) ROW(beam) ROW(cumbersome) \
  ROW(high_velocity) ROW(long_shot) ROW(spray) ROW(surge_crit) ROW(versatile)
// clang-format on

#define ENFILADE_MEMBER(name) Count name = 0;
struct UnitKeywords {
  ENFILADE_UNIT_KEYWORDS(ENFILADE_MEMBER)
};
struct WeaponKeywords {
  ENFILADE_WEAPON_KEYWORDS(ENFILADE_MEMBER)
};
#undef ENFILADE_MEMBER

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

struct Card {
  Effect effect = Effect::none;
  int x = 0;
  int range = 0;
  bool free = false;
  bool exhausts = false;
  bool cycle = false;
  bool force = false;
};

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
};

struct Plan {
  Edition edition;
  Rules rules;
  geometry::Table table;
  std::array<std::vector<Box>, 2> zones;
  Mission mission;
  std::vector<Profile> units;
  std::array<std::vector<Command>, 2> hands;

  operator battle::Plan() const;
};

std::shared_ptr<play::Engine> engine(const Plan& plan);

}  // namespace enfilade::legion::game
