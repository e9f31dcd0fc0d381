#include "enfilade/legion/battle/dice_pool.hpp"

#include "enfilade/legion/battle/borrowing.hpp"
#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/sight.hpp"
#include "enfilade/legion/pool/forming.hpp"

namespace enfilade::legion::battle {
namespace {

Combatant combatant(const Position& at, int unit, const Tokens& tokens) {
  const Profile& profile = at.profile(unit);
  Combatant found{.keywords = profile.keywords,
                  .tokens = tokens,
                  .defense = profile.defense,
                  .attack_surge = profile.surge,
                  .defense_surge = profile.defense_surge,
                  .courage = profile.courage,
                  .wounds = at.wounds(unit),
                  .minis_lost = at.minis_lost(unit),
                  .engaged = at.engaged(unit)};
  if (!profile.is_trooper()) found.type = unit_type::vehicle;
  if (profile.type == Type::droid_trooper) found.type = unit_type::droid_trooper;
  for (const Keyword keyword : at.battle.abilities.changing[unit]) {
    if (has_role(keyword, keyword_role::of_unit | keyword_role::of_weapon))
      found.keywords.set(keyword, at.keyword(unit, keyword));
  }
  if (at.state.attack.overrun) {
    using enum Keyword;
    for (const Keyword of_melee :
         {djem_so_mastery, duelist, immune_melee_pierce, jarkai_mastery, makashi_mastery, tenacity})
      found.keywords.set(of_melee, 0);
  }
  return found;
}

bool gives_backup(const Position& at, int ally, int defender, int band) {
  const bool qualified = band > 2 ? at.unit(ally).rank == Rank::corps ||
                                        has(at.profile(defender).entourage, ally) || at.is_guardian(ally) ||
                                        at.related(ally, Keyword::backs_up, only(defender)) != 0
                                  : at.is_guardian(ally);
  if (!qualified || at.suppressed(ally) || at.keyword(ally, Keyword::incognito) > 0) return false;
  const Sightline line(at, defender, ally);
  return at.any_mini(defender, [&](Base mini) {
    return within(mini, at.leader(ally), half_band) && line.sees(mini, at.leader(ally));
  });
}

bool has_backup(const Position& at, const Pool& pool) {
  const int defender = pool.target;
  const auto has_rule = [&](Keyword keyword) { return at.keyword(defender, keyword) > 0; };
  if (!at.rules().backup || at.state.attack.strikes(pool) || at.unit(defender).rank > Rank::operative ||
      (pool.band <= 2 && !has_rule(Keyword::close_backup)) || has_rule(Keyword::no_backup) ||
      has_rule(Keyword::were_not_regs) || !may_be_helped(at, defender, Keyword::backed_up_anyway))
    return false;
  return any_of(at.around(at.state.extents[defender], half_band, at.allies(defender) & at.battle.troopers),
                [&](int ally) { return gives_backup(at, ally, defender, pool.band); });
}

// Of the tallest piece under the leader that it could stand on top of, or absent.
Length perch_of(const Position& at, int unit) {
  Length height = absent;
  for (int index = 0; index < std::ssize(at.battle.table.pieces()); ++index) {
    const geometry::Piece piece = at.table().piece(index);
    if (piece.kind != geometry::Kind::area && at.table().under(at.leader(unit), only(index)) != 0)
      height = std::max(height, piece.height);
  }
  return height;
}

// Smoke screens a trooper that is shot at, and also whatever a trooper shoots at out of it (p. 55).
Count smoke_between(const Position& at, int attacker, int defender) {
  const auto shrouds = [&](const Marker& marker, int unit) {
    return at.profile(unit).is_trooper() && within(marker.base(), at.leader(unit), band_length);
  };
  return static_cast<Count>(std::ranges::count_if(at.state.placed(), [&](const Marker& marker) {
    return marker.kind == Marker::Kind::smoke && (shrouds(marker, attacker) || shrouds(marker, defender));
  }));
}

}  // namespace

Attack attack_of(const Position& at) {
  const Salvo& salvo = at.state.attack;
  const Pool& pool = salvo.pools[salvo.current];
  const Profile& profile = at.profile(salvo.unit);
  std::array<WeaponUse, max_weapons> weapons;
  std::size_t used = 0;
  for (int index = 0; index < std::ssize(profile.weapons); ++index) {
    const Weapon& weapon = profile.weapons[index];
    if (pool.copies[index] == 0) continue;
    weapons[used++] = {pool.thrown ? thrown(weapon.dice) : weapon.dice, &weapon.keywords, pool.copies[index],
                       pool.volleys[index]};
  }
  const Activation& activation = at.state.activation;
  const bool active = at.is_activating(salvo.unit) && !salvo.detonation;
  const Combatant attacker =
      salvo.detonation ? Combatant{} : combatant(at, salvo.unit, purse_of(at, salvo.unit, Token::aim));
  const Combatant defender = combatant(at, pool.target, purse_of(at, pool.target, Token::dodge));
  const Engagement engagement{
      .attacker = attacker,
      .defender = defender,
      .edition = at.battle.edition,
      .weapons = {weapons.data(), used},
      .melee = salvo.strikes(pool),
      .band = salvo.strikes(pool) ? 0 : pool.band,
      .moved = active && (activation.moved || at.has_taken(Act::pivot)),
      .rams = active && (profile.notched ? activation.moved_in_full : activation.moved),
      .weak_point = pool.weak_point};
  Attack attack = form_attack(engagement, weapon_dice(engagement));
  attack.terrain_cover = static_cast<Count>(pool.cover);
  attack.smoke = salvo.strikes(pool) ? 0 : smoke_between(at, salvo.unit, pool.target);
  attack.backup = has_backup(at, pool) ? 1 : 0;
  if (attack.backup) attack.defender_guardian = 0;  // that has been judged
  if (attack.death_from_above && perch_of(at, salvo.unit) <= perch_of(at, pool.target))
    attack.death_from_above = 0;
  attack.sniper_team &= at.is_own_attack(salvo) && (at.unit(salvo.unit).alive & ~pool.shooters) == 0;
  missions::change_attack(at, salvo.unit, pool.target, attack);
  if (salvo.detonation) attack.observation = attack.smoke = attack.attacker_mission = 0;
  if (salvo.guardian != absent) describe_guardian(at, attack);
  return attack;
}

Twists twists_of(const Position& at) {
  const Salvo& salvo = at.state.attack;
  const auto dice = [&](Keyword change) {
    return static_cast<Count>(at.keyword(salvo.pools[salvo.current].target, change));
  };
  return {dice(Keyword::added_defense), dice(Keyword::added_white_defense), dice(Keyword::upgraded_defense),
          dice(Keyword::downgraded_defense), at.keyword(salvo.unit, Keyword::weak_aims) > 0};
}

void describe_guardian(const Position& at, Attack& attack) {
  const Salvo& salvo = at.state.attack;
  const int defender = salvo.pools[salvo.current].target;
  Combatant guardian = combatant(at, salvo.guardian, at.unit(salvo.guardian).tokens);
  guardian.keywords.set(Keyword::guardian, at.guardian_for(salvo.guardian, defender));
  if (at.unit(salvo.guardian).rank == Rank::corps)
    guardian.keywords.add(Keyword::guardian, at.keyword(defender, Keyword::esteemed_leader));
  if (salvo.guardian == salvo.defense_lender) {
    Count& lent = guardian.tokens[static_cast<int>(token_lent(at, defender, salvo.guardian, Token::dodge))];
    lent = std::max(lent - 1, 0);
  }
  add_guardian(attack, guardian);
  attack.defender_guardian = 0;  // that has been judged
}

}  // namespace enfilade::legion::battle
