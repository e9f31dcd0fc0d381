#include "enfilade/legion/battle/dice_pool.hpp"

#include "enfilade/legion/battle/sight.hpp"

namespace enfilade::legion::battle {
namespace {

using Dice = std::array<int, colours>;

Count flag(int x) { return x != 0 ? 1 : 0; }
Count capped(int x) { return static_cast<Count>(std::min(x, max_x)); }

// Keeps the best `count` dice.
void trim(Dice& dice, int count) {
  for (int& colour : dice) {
    colour = std::min(colour, count);
    count -= colour;
  }
}

void upgrade(Dice& dice, int count) {
  auto& [red, black, white] = dice;
  const int whites = std::min(count, white);
  const int blacks = std::min(count - whites, black);
  dice = {red + blacks, black + whites - blacks, white - whites};
}

Dice dice_of(const Position& at, const Pool& pool, int index, int assault_lent) {
  const Salvo& salvo = at.state.attack;
  const Weapon& weapon = at.profile(salvo.unit).weapons[index];
  const WeaponKeywords& keywords = weapon.keywords;
  Dice dice = weapon.dice;
  if (pool.thrown) trim(dice, (dice[0] + dice[1] + dice[2] + 1) / 2);
  for (int& colour : dice) colour *= pool.volleys[index];
  const Activation& activation = at.state.activation;
  const bool moved = activation.unit == salvo.unit && (activation.moved || at.has_taken(Act::pivot));
  if (keywords.cumbersome && moved && at.battle.edition.cumbersome_downgrades)
    dice = {0, dice[0], dice[1] + dice[2]};
  const int copies = pool.copies[index];
  upgrade(dice,
          copies * (at.profile(pool.target).is_trooper() ? keywords.anti_personnel : keywords.anti_materiel));
  if (!salvo.melee && pool.band == 1)
    upgrade(dice, copies * (keywords.assault + assault_lent - keywords.lends_assault));
  return dice;
}

void add_weapons(const Position& at, const Pool& pool, Attack& attack) {
  const Salvo& salvo = at.state.attack;
  const Profile& profile = at.profile(salvo.unit);
  const Set weapons =
      those(all_below(profile.weapons.size()), [&](int weapon) { return pool.copies[weapon]; });
  int assault_lent = 0;
  for (const int weapon : Members{weapons}) assault_lent += profile.weapons[weapon].keywords.lends_assault;
  Dice dice{};
  attack.high_velocity = 1;
  for (const int weapon : Members{weapons}) {
    const Dice added = dice_of(at, pool, weapon, assault_lent);
    for (int colour = 0; colour < colours; ++colour) dice[colour] += added[colour];
    const WeaponKeywords& keywords = profile.weapons[weapon].keywords;
#define ENFILADE_ADD(name) attack.name = capped(attack.name + keywords.name * pool.copies[weapon]);
#define ENFILADE_SET(name) attack.name |= flag(keywords.name);
    ENFILADE_POOL_KEYWORDS(ENFILADE_ADD)
    ENFILADE_POOL_FLAGS(ENFILADE_SET)
#undef ENFILADE_SET
#undef ENFILADE_ADD
    attack.high_velocity &= flag(keywords.high_velocity);
    if (keywords.surge_crit) attack.surge = surge_to::crit;
  }
  if (salvo.melee && profile.keywords.tenacity &&
      (at.wounds(salvo.unit) > 0 || at.minis_left(salvo.unit) < profile.minis)) {
    dice[0] += profile.keywords.tenacity;
  }
  trim(dice, max_dice);
  attack.red = dice[0];
  attack.black = dice[1];
  attack.white = dice[2];
}

// A unit's tokens of one kind, with the one that a clone may borrow.
Count tokens(const Position& at, int unit, Token token, int lender, Token first) {
  const bool borrows = lender != absent && token_lent(at, lender, first) == token;
  return std::min(at.unit(unit).count(token) + (borrows ? 1 : 0), max_tokens);
}

void describe_attacker(const Position& at, const Pool& pool, Attack& attack) {
  const Salvo& salvo = at.state.attack;
  const UnitKeywords& keywords = at.keywords(salvo.unit);
  attack.melee = flag(salvo.melee);
  attack.surge = at.profile(salvo.unit).surge;
  attack.aim = tokens(at, salvo.unit, Token::aim, salvo.attack_lender, Token::aim);
  attack.surge_tokens = tokens(at, salvo.unit, Token::surge, salvo.attack_lender, Token::aim);
  attack.precise = keywords.precise;
  attack.sharpshooter = keywords.sharpshooter;
  attack.marksman = flag(keywords.marksman);
  attack.attacker_duelist = flag(keywords.duelist);
  attack.makashi_mastery = flag(keywords.makashi_mastery);
  attack.jedi_hunter = flag(keywords.jedi_hunter && at.keywords(pool.target).force_user);
  add_weapons(at, pool, attack);
}

bool has_backup(const Position& at, const Pool& pool) {
  const int defender = pool.target;
  if (!at.rules().backup || at.state.attack.melee || pool.band <= 2 ||
      at.unit(defender).rank > Rank::operative)
    return false;
  return any_of(at.around(at.state.extents[defender], half_band, at.allies(defender) & at.battle.troopers),
                [&](int ally) {
                  const bool qualified = at.unit(ally).rank == Rank::corps || at.keywords(ally).guardian ||
                                         has(at.profile(defender).entourage, ally);
                  if (!qualified || at.suppressed(ally)) return false;
                  const Sightline line(at, defender, ally);
                  return at.any_mini(defender, [&](Base mini) {
                    return within(mini, at.leader(ally), half_band) && line.sees(mini, at.leader(ally));
                  });
                });
}

void describe_defender(const Position& at, const Pool& pool, Attack& attack) {
  const auto lender = at.state.attack.defense_lender;
  const Profile& profile = at.profile(pool.target);
  const UnitKeywords& keywords = profile.keywords;
  attack.type = !profile.is_trooper()                 ? unit_type::vehicle
                : profile.type == Type::droid_trooper ? unit_type::droid_trooper
                                                      : unit_type::trooper;
  attack.defense = profile.defense;
  attack.defense_surge = profile.defense_surge;
  attack.terrain_cover = static_cast<Count>(pool.cover);
  attack.dodge = tokens(at, pool.target, Token::dodge, lender, Token::dodge);
  attack.defense_tokens = tokens(at, pool.target, Token::surge, lender, Token::dodge);
  attack.backup = flag(has_backup(at, pool));
  attack.suppression = at.unit(pool.target).count(Token::suppression);
  attack.courage = profile.courage;
  attack.armor = keywords.armor;
  attack.cover = keywords.cover;
  attack.danger_sense = keywords.danger_sense;
  attack.defender_guardian = keywords.guardian;
  attack.uncanny_luck = keywords.uncanny_luck;
  attack.weak_point = pool.weak_point ? keywords.weak_point : 0;
  attack.block = flag(keywords.block);
  attack.deflect = flag(keywords.deflect);
  attack.djem_so_mastery = flag(keywords.djem_so_mastery);
  attack.defender_duelist = flag(keywords.duelist);
  attack.immune_blast = flag(keywords.immune_blast);
  attack.immune_melee_pierce = flag(keywords.immune_melee_pierce);
  attack.immune_pierce = flag(keywords.immune_pierce);
  attack.impervious = flag(keywords.impervious);
  attack.low_profile = flag(keywords.low_profile);
  attack.nimble = flag(keywords.nimble);
  attack.outmaneuver = flag(keywords.outmaneuver);
  attack.shien_mastery = flag(keywords.shien_mastery);
  attack.soresu_mastery = flag(keywords.soresu_mastery);
  attack.unconcerned = flag(keywords.unconcerned);
}

void describe_guardian(const Position& at, const Pool& pool, int guardian, Attack& attack) {
  const Profile& profile = at.profile(guardian);
  const int esteem = at.unit(guardian).rank == Rank::corps ? at.keywords(pool.target).esteemed_leader : 0;
  attack.guardian = capped(profile.keywords.guardian + esteem);
  attack.guardian_defense = profile.defense;
  attack.guardian_surge = profile.defense_surge;
  attack.guardian_tokens = at.unit(guardian).count(Token::surge);
  attack.guardian_dodge = at.unit(guardian).count(Token::dodge);
  attack.guardian_deflect = flag(profile.keywords.deflect);
  attack.guardian_immune = flag(profile.keywords.immune_pierce);
  attack.guardian_shien = flag(profile.keywords.shien_mastery);
  attack.guardian_soresu = flag(profile.keywords.soresu_mastery);
}

}  // namespace

Attack attack_of(const Position& at) {
  const Salvo& salvo = at.state.attack;
  const Pool& pool = salvo.pools[salvo.current];
  Attack attack;
  describe_attacker(at, pool, attack);
  describe_defender(at, pool, attack);
  if (salvo.guardian != absent) describe_guardian(at, pool, salvo.guardian, attack);
  return attack;
}

}  // namespace enfilade::legion::battle
