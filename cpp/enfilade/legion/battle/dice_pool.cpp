#include "enfilade/legion/battle/dice_pool.hpp"

#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/sight.hpp"
#include "enfilade/legion/pool/forming.hpp"

namespace enfilade::legion::battle {
namespace {

// `lender` is the clone, if there is one, that lends it a token: `first`, or else a surge.
Combatant combatant(const Position& at, int unit, int lender = absent, Token first = Token::aim) {
  const Profile& profile = at.profile(unit);
  Combatant found{.keywords = profile.keywords,
                  .tokens = at.unit(unit).tokens,
                  .defense = profile.defense,
                  .attack_surge = profile.surge,
                  .defense_surge = profile.defense_surge,
                  .courage = profile.courage,
                  .wounds = at.wounds(unit),
                  .minis_lost = at.minis_lost(unit),
                  .engaged = at.engaged(unit)};
  if (!profile.is_trooper()) found.type = unit_type::vehicle;
  if (profile.type == Type::droid_trooper) found.type = unit_type::droid_trooper;
  for (const Keyword keyword : at.battle.abilities.changing) {
    if (has_role(keyword, keyword_role::of_unit | keyword_role::of_weapon))
      found.keywords.set(keyword, at.keyword(unit, keyword));
  }
  if (at.state.attack.overrun) {
    using enum Keyword;
    for (const Keyword of_melee :
         {djem_so_mastery, duelist, immune_melee_pierce, jarkai_mastery, makashi_mastery, tenacity})
      found.keywords.set(of_melee, 0);
  }
  if (lender != absent) ++found.tokens[static_cast<int>(token_lent(at, lender, first))];
  return found;
}

bool has_backup(const Position& at, const Pool& pool) {
  const int defender = pool.target;
  if (!at.rules().backup || at.state.attack.strikes(pool) || pool.band <= 2 ||
      at.unit(defender).rank > Rank::operative)
    return false;
  return any_of(at.around(at.state.extents[defender], half_band, at.allies(defender) & at.battle.troopers),
                [&](int ally) {
                  const bool qualified = at.unit(ally).rank == Rank::corps ||
                                         at.keyword(ally, Keyword::guardian) ||
                                         has(at.profile(defender).entourage, ally);
                  if (!qualified || at.suppressed(ally)) return false;
                  const Sightline line(at, defender, ally);
                  return at.any_mini(defender, [&](Base mini) {
                    return within(mini, at.leader(ally), half_band) && line.sees(mini, at.leader(ally));
                  });
                });
}

// Smoke screens a trooper that is shot at, and also whatever a trooper shoots at out of it (p. 55).
Count smoke_between(const Position& at, int attacker, int defender) {
  const auto shrouds = [&](const Marker& marker, int unit) {
    return at.profile(unit).is_trooper() && within(marker.base(), at.leader(unit), band_length);
  };
  return static_cast<Count>(std::ranges::count_if(at.state.placed(), [&](const Marker& marker) {
    return shrouds(marker, attacker) || shrouds(marker, defender);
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
  const bool active = at.is_own_attack(salvo);
  const Combatant attacker = combatant(at, salvo.unit, salvo.attack_lender, Token::aim);
  const Combatant defender = combatant(at, pool.target, salvo.defense_lender, Token::dodge);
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
  missions::change_attack(at, salvo.unit, pool.target, attack);
  if (salvo.guardian != absent) describe_guardian(at, attack);
  return attack;
}

void describe_guardian(const Position& at, Attack& attack) {
  const Salvo& salvo = at.state.attack;
  Combatant guardian = combatant(at, salvo.guardian);
  if (at.unit(salvo.guardian).rank == Rank::corps)
    guardian.keywords.add(Keyword::guardian,
                          at.keyword(salvo.pools[salvo.current].target, Keyword::esteemed_leader));
  if (salvo.guardian == salvo.defense_lender) {
    Count& lent = guardian.tokens[static_cast<int>(token_lent(at, salvo.guardian, Token::dodge))];
    lent = std::max(lent - 1, 0);
  }
  add_guardian(attack, guardian);
}

}  // namespace enfilade::legion::battle
