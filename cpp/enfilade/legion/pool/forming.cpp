#include "enfilade/legion/pool/forming.hpp"

namespace enfilade::legion {
namespace {

using enum Keyword;

// A keyword, and the row of the attack's table that takes it.
struct Passed {
  Keyword keyword;
  Count Attack::* member;
  Field::Kind kind;
  std::string_view path;

  void pass(Attack& attack, int x) const {
    const bool all_hits = kind == Field::Kind::armor && x == unlimited;
    const int limit = kind == Field::Kind::flag ? 1 : kind == Field::Kind::tokens ? max_tokens : max_x;
    attack.*member = static_cast<Count>(all_hits ? x : std::min(x, limit));
  }
};

template <const std::string_view& table>
constexpr auto passed_to() {
  constexpr auto in_table = [](const Field& field) { return field.path.starts_with(table); };
  std::array<Passed, std::ranges::count_if(attack_fields, in_table)> rows{};
  std::size_t next = 0;
  for (const Field& field : attack_fields) {
    if (in_table(field))
      rows[next++] = {keyword_with_key(field.path.substr(table.size())), field.member, field.kind,
                      field.path};
  }
  return rows;
}

constexpr std::string_view attacker_table = "attacker.keywords.";
constexpr std::string_view defender_table = "defender.keywords.";
constexpr std::string_view guardian_table = "guardian.keywords.";
constexpr auto attacker_keywords = passed_to<attacker_table>();
constexpr auto defender_keywords = passed_to<defender_table>();
constexpr auto guardian_keywords = passed_to<guardian_table>();

// A keyword that acts on a weapon's own dice belongs to each weapon of a unit that has it.
int on_own_dice(const Engagement& engagement, const WeaponUse& weapon, Keyword keyword) {
  return (*weapon.keywords)[keyword] + engagement.attacker.keywords[keyword];
}

int pooled(const Engagement& engagement, Keyword keyword) {
  int x = engagement.attacker.keywords[keyword];
  for (const WeaponUse& weapon : engagement.weapons) x += (*weapon.keywords)[keyword] * weapon.copies;
  return x;
}

bool is_on_every_weapon(const Engagement& engagement, Keyword keyword) {
  return std::ranges::all_of(engagement.weapons, [&](const WeaponUse& weapon) {
    return on_own_dice(engagement, weapon, keyword) > 0;
  });
}

Dice best_of(Dice dice, int count) {
  const int red = std::min(dice.red, count);
  const int black = std::min(dice.black, count - red);
  return {red, black, std::min(dice.white, count - red - black)};
}

Count spendable(const Combatant& unit, Token token, Keyword ban) {
  return static_cast<Count>(unit.keywords[ban] > 0 ? 0 : std::min(unit.count(token), max_tokens));
}

Count surge_of_defender(const Combatant& unit) {
  return unit.keywords[surge_to_block] > 0 ? surge_to::block : static_cast<Count>(unit.defense_surge);
}

Dice whole_pool(const Engagement& engagement, Dice dice) {
  const KeywordValues& keywords = engagement.attacker.keywords;
  const Dice added{keywords[added_red] + tenacity_dice(engagement), keywords[added_black],
                   keywords[added_white]};
  dice = upgraded(dice + added, keywords[upgraded_dice]);
  const int reds = std::min(keywords[downgraded_dice], dice.red);
  const int blacks = std::min(keywords[downgraded_dice] - reds, dice.black);
  return dice + Dice{-reds, reds - blacks, blacks};
}

void add_dice(const Engagement& engagement, Dice dice, Attack& attack) {
  dice = best_of(whole_pool(engagement, dice), max_dice);
  attack.red = static_cast<Count>(dice.red);
  attack.black = static_cast<Count>(dice.black);
  attack.white = static_cast<Count>(dice.white);
}

void add_attacker(const Engagement& engagement, Attack& attack) {
  const Combatant& attacker = engagement.attacker;
  for (const Passed& row : attacker_keywords) row.pass(attack, pooled(engagement, row.keyword));
  // These have done their work on the dice.
  attack.anti_materiel = attack.anti_personnel = attack.assault = attack.cumbersome = attack.spray = 0;
  attack.high_velocity &= is_on_every_weapon(engagement, high_velocity);
  attack.sniper_team &= !engagement.moved && is_on_every_weapon(engagement, sniper_team);
  attack.ram = when(engagement.rams, attack.ram);
  attack.jedi_hunter &= engagement.defender.keywords[force_user] > 0;
  attack.attacker_holds &= attacker.engaged;

  attack.surge =
      most(static_cast<int>(attacker.attack_surge), when(attacker.keywords[surge_to_hit], surge_to::hit));
  if (pooled(engagement, surge_to_crit) > 0) attack.surge = surge_to::crit;
  attack.aim = spendable(attacker, Token::aim, no_aims);
  attack.surge_tokens = spendable(attacker, Token::surge, no_surges);
  attack.attacker_dodge = when(attack.jarkai_mastery, spendable(attacker, Token::dodge, no_dodges));
  attack.attacker_wounds = vaapad_dice<int>(attack.attacker_vaapad, attacker.wounds);
}

void add_defender(const Engagement& engagement, Attack& attack) {
  const Combatant& defender = engagement.defender;
  for (const Passed& row : defender_keywords) row.pass(attack, defender.keywords[row.keyword]);
  attack.shielded = 0;  // only the tokens count
  attack.weak_point = when(engagement.weak_point, attack.weak_point);
  attack.defender_holds &= defender.engaged;

  attack.type = defender.type;
  attack.defense = static_cast<Count>(defender.defense);
  attack.defense_surge = surge_of_defender(defender);
  attack.courage = when(defender.courage, least(defender.courage + defender.keywords[braver], max_x));
  if (defender.keywords[fearless] > 0) attack.courage = when(defender.courage, max_x);
  if (defender.keywords[no_courage] > 0) attack.courage = 0;
  if (defender.keywords[no_cover] > 0) attack.unconcerned = 1;
  attack.dodge = spendable(defender, Token::dodge, no_dodges);
  attack.defense_tokens = spendable(defender, Token::surge, no_surges);
  attack.shields = spendable(defender, Token::shield, no_shields);
  attack.observation =
      least(defender.count(Token::observation) + engagement.attacker.keywords[free_rerolls], max_tokens);
  attack.suppression = least(defender.count(Token::suppression), max_x);
  attack.wounds_taken = vaapad_dice<int>(attack.defender_vaapad, defender.wounds);
}

}  // namespace

Dice dice_before_upgrades(const Engagement& engagement, const WeaponUse& weapon) {
  const Dice dice =
      weapon.dice * (on_own_dice(engagement, weapon, spray) > 0 ? weapon.targets : weapon.copies);
  const bool clumsy = engagement.moved && engagement.edition.cumbersome_downgrades &&
                      on_own_dice(engagement, weapon, cumbersome) > 0;
  return clumsy ? Dice{0, dice.red, dice.black + dice.white} : dice;
}

std::array<int, 2> upgrades_of(const Engagement& engagement, const WeaponUse& weapon) {
  const bool vehicle = engagement.defender.type == unit_type::vehicle;
  int close_up = 0;
  if (engagement.band == 1) {
    close_up = on_own_dice(engagement, weapon, assault);
    for (const WeaponUse& other : engagement.weapons)
      close_up += other.keywords == weapon.keywords ? 0 : (*other.keywords)[shared_assault];
  }
  return {on_own_dice(engagement, weapon, vehicle ? anti_materiel : anti_personnel), close_up};
}

Dice upgraded(Dice dice, int count, int whites) {
  whites = std::min({whites, count, dice.white});
  const int blacks = std::min(count - whites, dice.black);
  return {dice.red + blacks, dice.black + whites - blacks, dice.white - whites};
}

Dice weapon_dice(const Engagement& engagement) {
  Dice total;
  for (const WeaponUse& weapon : engagement.weapons) {
    Dice dice = dice_before_upgrades(engagement, weapon);
    for (const int count : upgrades_of(engagement, weapon)) dice = upgraded(dice, count * weapon.copies);
    total = total + dice;
  }
  return total;
}

Dice thrown(Dice dice) { return best_of(dice, (dice.size() + 1) / 2); }

Attack form_attack(const Engagement& engagement, Dice dice) {
  Attack attack;
  attack.melee = engagement.melee ? 1 : 0;
  add_dice(engagement, dice, attack);
  add_attacker(engagement, attack);
  add_defender(engagement, attack);
  return attack;
}

int tenacity_dice(const Engagement& engagement) {
  const Combatant& attacker = engagement.attacker;
  return engagement.melee && attacker.wounds + attacker.minis_lost > 0 ? attacker.keywords[tenacity] : 0;
}

void require_uncut(const Engagement& engagement, Dice dice, const Attack& attack) {
  dice = whole_pool(engagement, dice);
  require_between("attacker.dice.red", dice.red, 0, max_dice);
  require_between("attacker.dice.black", dice.black, 0, max_dice);
  require_between("attacker.dice.white", dice.white, 0, max_dice);
  if (dice.size() > max_dice) throw Error("attacker.dice", "a pool holds at most 100 dice");
  for (const Passed& row : attacker_keywords) {
    if (attack.*row.member == max_x) require_between(row.path, pooled(engagement, row.keyword), 0, max_x);
  }
  for (const Passed& row : defender_keywords) {
    if (attack.*row.member == max_x)
      require_between(row.path, engagement.defender.keywords[row.keyword], 0, max_x);
  }
}

void add_guardian(Attack& attack, const Combatant& unit) {
  for (const Passed& row : guardian_keywords) row.pass(attack, unit.keywords[row.keyword]);
  attack.divine_influence = unit.keywords[guards_crits] > 0 ? 1 : 0;  // C-3PO only lends it to others
  attack.guardian_defense = static_cast<Count>(unit.defense);
  attack.guardian_surge = surge_of_defender(unit);
  attack.guardian_tokens = spendable(unit, Token::surge, no_surges);
  attack.guardian_dodge = spendable(unit, Token::dodge, no_dodges);
}

}  // namespace enfilade::legion
