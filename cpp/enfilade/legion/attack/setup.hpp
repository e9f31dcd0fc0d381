// Everything about an attack that is settled before a die is thrown. Keywords that cannot apply end as 0
// here, and the editions' differences end here too, so the steps need neither conditions nor switches.
#pragma once

#include <array>

#include "enfilade/legion/attack/attack.hpp"
#include "enfilade/legion/attack/dice.hpp"
#include "enfilade/legion/attack/edition.hpp"

namespace enfilade::legion {

// The attacker's choices before rolling.
template <class V>
struct Preparation {
  V makashi{};
  // For Anti-Materiel, Anti-Personnel and Assault: how many of the upgrades should go to white dice.
  std::array<V, 3> whites{};
};

// Its name in release 0.1.
template <class V>
using Plan = Preparation<V>;

// What a unit's defense dice do with a surge.
template <class V>
struct Defense {
  V die, converts, tokens;
  V reflects;  // the most wounds that surges send back
};

template <class V>
struct Setup {
  // Step 4
  Hand<V> dice;
  V aims, aim_size, observation, surge, critical, surge_tokens, marksman, jarkai_dodges, may_snipe;
  // Step 5
  V cover, cover_die, sure_cover;
  V dodges, may_dodge, outmaneuver, nimble, dodge_converts, dodge_reflects, dodge_immunizes, dodge_wounds;
  // Step 6
  V ion_flips, ram, impact, primitive, blank_wounds, lethal, armor, backup, shields, shields_work;
  V guardian, guards_crits, guardian_immune, guardian_rerolls, guardian_dodges;
  Defense<V> guardian_defense;
  // Steps 7 and 8
  Defense<V> defense;
  V danger_dice, vaapad_dice, impervious_dice, soresu, luck;
  V pierce, duelist, pierce_cut, immune;
  // Steps 9 and 10, and after
  V cap, capacity, minis, health, wounds_taken, damage_at;
  V suppressible, ranged, suppressive, overwhelm, shien;
  V ion, poison, immobilize;

  Edition edition;

  constexpr Setup() = default;

  // The attack must be completed.
  constexpr Setup(const BasicAttack<V>& a, const Edition& rules, const Preparation<V>& preparation)
      : edition(rules) {
    const V vehicle = a.type == unit_type::vehicle;
    ranged = !a.melee && !a.overrun;
    suppressible = !vehicle && a.courage;
    form_pool(a, preparation);
    find_cover(a, vehicle);
    ready_modifiers(a, vehicle);
    ready_defense(a);
    ready_guardian(a, vehicle);
    ready_pierce(a, preparation.makashi);
    ready_results(a, vehicle);
  }

 private:
  // Upgrades as many as `count` dice, one step each.
  constexpr void upgrade(const V& count, const V& whites_wanted) {
    auto& [red, black, white] = dice;
    const V whites = least(least(count, white), most(whites_wanted, beyond(count, black)));
    const V blacks = least(count - whites, black);
    red += blacks;
    black += whites - blacks;
    white -= whites;
  }

  constexpr void form_pool(const BasicAttack<V>& a, const Preparation<V>& preparation) {
    auto& [red, black, white] = dice;
    const V spray = spray_factor(a);
    red = times(a.red, spray);
    black = times(a.black, spray);
    white = times(a.white, spray);
    const V downgraded = edition.cumbersome_downgrades && a.cumbersome;
    white += when(downgraded, black);
    black = pick(downgraded, red, black);
    red = unless(downgraded, red);
    upgrade(a.anti_materiel, preparation.whites[0]);
    upgrade(a.anti_personnel, preparation.whites[1]);
    upgrade(a.assault, preparation.whites[2]);
    may_snipe = a.sniper_team && (black || white);
    upgrade(when(a.sniper_team, max_dice), max_dice);
    white += legion::vaapad_dice(a.attacker_vaapad, a.attacker_wounds);

    aims = a.aim + a.advanced_targeting;
    aim_size = a.precise + 2;
    observation = a.observation;
    surge = most(a.surge, most(when(a.jedi_hunter, surge_to::crit), when(a.attacker_holds, surge_to::hit)));
    critical = a.critical + when(a.attacker_mission, 2);
    surge_tokens = unless(surge, a.surge_tokens);
    marksman = a.marksman;
    jarkai_dodges = when(a.melee && a.jarkai_mastery, a.attacker_dodge);
  }

  constexpr void find_cover(const BasicAttack<V>& a, const V& vehicle) {
    const V terrain = unless(vehicle && !edition.vehicles_take_cover, a.terrain_cover);
    const V pinned = suppressible && a.suppression >= pick(edition.cover_needs_suppressed, a.courage, 1);
    cover = least(terrain + pinned + a.cover + a.smoke, cover_of::heavy);
    cover = pick(cover && a.low_profile && !edition.cover_is_rolled, cover_of::heavy, cover);
    const V ignored = !ranged || (a.blast && !a.immune_blast) || a.death_from_above || a.unconcerned;
    cover = unless(ignored, beyond(cover, a.sharpshooter));
    const V rolled = cover && edition.cover_is_rolled;
    cover_die = when(rolled, pick(a.dug_in, defense_die::red, defense_die::white));
    sure_cover = pick(rolled, a.low_profile, cover);
  }

  constexpr void ready_modifiers(const BasicAttack<V>& a, const V& vehicle) {
    dodges = a.dodge;
    outmaneuver = a.outmaneuver;
    nimble = a.nimble;
    may_dodge = !a.high_velocity;
    ion_flips = when(edition.ion_flips_shields, least(a.ion, a.shields));
    ram = a.ram;
    impact = when(a.armor, a.impact + a.weak_point);
    primitive = a.armor && a.primitive;
    armor = a.armor;
    backup = when(a.backup && may_be_helped(a, vehicle), 2);
    shields = a.shields;
    shields_work = ranged && shields;
  }

  constexpr V may_be_helped(const BasicAttack<V>& a, const V& vehicle) const {
    return ranged && !vehicle && !a.defender_guardian;
  }

  // 2026 Deflect, which the defender and a guardian use alike.
  constexpr void add_deflect(Defense<V>& unit, const BasicAttack<V>& a, const V& deflect,
                             const V& has_shien) {
    const V works = deflect && ranged && !a.high_velocity && !edition.masteries_need_dodge;
    unit.converts = unit.converts || works;
    unit.reflects = most(unit.reflects, when(works && !a.immune_deflect, pick(has_shien, unlimited, 1)));
  }

  constexpr void ready_defense(const BasicAttack<V>& a) {
    const bool classic = edition.masteries_need_dodge;
    defense.die = a.defense;
    defense.converts = a.defense_surge || a.defender_holds || a.defender_mission;
    defense.tokens = a.defense_tokens;
    defense.reflects = 0;
    add_deflect(defense, a, a.deflect, a.shien_mastery);

    const V parries = classic && ((a.deflect && !a.immune_deflect) || a.soresu_mastery);
    dodge_wounds = classic && a.djem_so_mastery;
    dodge_converts = a.block || parries || dodge_wounds;
    dodge_reflects = ranged && (parries || (classic && a.ataru_mastery));
    blank_wounds = !classic && a.melee && a.djem_so_mastery;
    soresu = !classic && ranged && a.soresu_mastery;
    luck = a.uncanny_luck;

    const V senses = suppressible && (ranged || edition.danger_sense_in_melee);
    danger_dice = when(senses, least(a.danger_sense, a.suppression));
    vaapad_dice = legion::vaapad_dice(a.defender_vaapad, a.wounds_taken);
  }

  constexpr void ready_guardian(const BasicAttack<V>& a, const V& vehicle) {
    guardian = when(may_be_helped(a, vehicle), a.guardian);
    guards_crits = a.divine_influence;
    guardian_immune = edition.guardian_keeps_defenses && a.guardian_immune;
    const V pays = a.guardian_soresu && a.guardian_dodge && may_dodge;
    guardian_dodges = pays && edition.masteries_need_dodge;
    guardian_rerolls = pays && !edition.masteries_need_dodge;
    guardian_defense.die = a.guardian_defense;
    guardian_defense.converts = a.guardian_surge || guardian_dodges;
    guardian_defense.tokens = when(edition.guardian_keeps_defenses, a.guardian_tokens);
    guardian_defense.reflects = when(guardian_dodges, unlimited);
    add_deflect(guardian_defense, a, a.guardian_deflect, a.guardian_shien);
  }

  constexpr void ready_pierce(const BasicAttack<V>& a, const V& wants_makashi) {
    const V makashi = wants_makashi && a.makashi_mastery && a.melee && a.pierce;
    const V outfenced = makashi && edition.makashi_beats_all;
    pierce = a.pierce - makashi;
    lethal = a.lethal;
    duelist = a.melee && a.attacker_duelist;
    immune = (a.immune_pierce && !makashi) || (a.melee && a.immune_melee_pierce && !outfenced);
    dodge_immunizes = a.melee && a.defender_duelist && !makashi;
    const V impervious = a.impervious && !outfenced;
    impervious_dice = impervious && edition.impervious_adds_dice;
    pierce_cut = impervious && !edition.impervious_adds_dice;
  }

  constexpr void ready_results(const BasicAttack<V>& a, const V& vehicle) {
    health = a.health;
    wounds_taken = a.wounds_taken;
    minis = a.minis;
    capacity = pick(minis, plus(times(health, beyond(minis, 1)), a.last_health) - wounds_taken, unlimited);
    const V partly_hidden = ranged && a.visible && a.visible < minis;
    cap = least(capacity, pick(partly_hidden, times(health, a.visible), unlimited));
    damage_at = when(a.resilience, beyond(a.resilience + !edition.damage_at_resilience, wounds_taken));
    suppressive = a.suppressive;
    overwhelm = a.overwhelm;
    shien = ranged && a.shien_mastery;
    const V machine = vehicle || (a.type == unit_type::droid_trooper && edition.droids_are_machines);
    ion = when(machine, a.ion);
    poison = unless(machine, a.poison);
    immobilize = a.immobilize + (vehicle && a.tow_cable && edition.tow_cable_immobilizes);
  }
};

}  // namespace enfilade::legion
