// The keywords that take effect in a battle. Each holds its X, or 1 if it has none. An upgrade that is always
// on counts as a keyword of its unit. The battle reader reports any other keyword as unmodelled.
#pragma once

#include "enfilade/batch/counts.hpp"

namespace enfilade::legion::battle {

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
#define ENFILADE_VISIT(name) visit(#name, keywords.name);

struct UnitKeywords {
  ENFILADE_UNIT_KEYWORDS(ENFILADE_MEMBER)

  static void fields(auto& keywords, auto&& visit) { ENFILADE_UNIT_KEYWORDS(ENFILADE_VISIT) }
};

struct WeaponKeywords {
  ENFILADE_WEAPON_KEYWORDS(ENFILADE_MEMBER)

  static void fields(auto& keywords, auto&& visit) { ENFILADE_WEAPON_KEYWORDS(ENFILADE_VISIT) }
};

#undef ENFILADE_VISIT
#undef ENFILADE_MEMBER

}  // namespace enfilade::legion::battle
