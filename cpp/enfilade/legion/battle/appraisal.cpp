#include "enfilade/legion/battle/appraisal.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "enfilade/legion/battle/position.hpp"

namespace enfilade::legion::battle {
namespace {

// What some dice are expected to show.
struct ExpectedDice {
  float hits = 0;
  float crits = 0;
  float impact = 0;
  float pierce = 0;
  bool deflectable = false;

  void add(const ExpectedDice& more, float share = 1) {
    hits += more.hits * share;
    crits += more.crits * share;
    impact += more.impact;
    pierce += more.pierce;
    deflectable = deflectable || more.deflectable;
  }
};

float chance_of(Die die, Face face) {
  return static_cast<float>(die.sides_with(face)) / static_cast<float>(die.sides());
}

ExpectedDice expected_of(const Weapon& weapon, const Profile& attacker, const Profile& defender) {
  ExpectedDice expected{
      .impact = static_cast<float>(weapon.keywords[Keyword::impact]),
      .pierce = static_cast<float>(weapon.keywords[Keyword::pierce]),
      .deflectable = !weapon.keywords[Keyword::high_velocity] && !weapon.keywords[Keyword::immune_deflect]};
  const int surge = weapon.keywords[Keyword::surge_to_crit] || weapon.keywords[Keyword::critical]
                        ? surge_to::crit
                        : static_cast<int>(attacker.surge);
  const std::array counts{weapon.dice.red, weapon.dice.black, weapon.dice.white};
  for (int colour = 0; colour < colours; ++colour) {
    const Die die{static_cast<Colour>(colour), false};
    const auto dice =
        static_cast<float>(counts[colour] * (weapon.keywords[Keyword::spray] ? defender.minis : 1));
    expected.hits +=
        dice * (chance_of(die, Face::hit) + (surge == surge_to::hit ? chance_of(die, Face::surge) : 0));
    expected.crits +=
        dice * (chance_of(die, Face::crit) + (surge == surge_to::crit ? chance_of(die, Face::surge) : 0));
  }
  return expected;
}

float wounds_of(const ExpectedDice& expected, const Profile& defender) {
  const float forced = std::min(expected.impact, expected.hits);
  const float results =
      expected.crits + forced +
      std::max(expected.hits - forced - static_cast<float>(defender.keywords[Keyword::armor]), 0.0F);
  const Die die{defender.defense == DefenseDie::red ? Colour::red : Colour::white, true};
  const float blocks =
      results * (chance_of(die, Face::block) +
                 (defender.defense_surge == DefenseSurge::block ? chance_of(die, Face::surge) : 0));
  return results - blocks +
         (defender.keywords[Keyword::immune_pierce] ? 0 : std::min(expected.pierce, blocks));
}

// Deflect answers the defender's surges: each of them under the classic rules, and otherwise only the first.
float wounds_back(const ExpectedDice& expected, const Profile& defender, const Edition& edition) {
  if (!expected.deflectable || !defender.keywords[Keyword::deflect]) return 0;
  const float surge = chance_of({Colour::red, true}, Face::surge);
  const float surges = surge * (expected.hits + expected.crits);
  return edition.masteries_need_dodge || defender.keywords[Keyword::shien_mastery] ? surges
                                                                                   : surges / (1 + surges);
}

int throwing_range(const Profile& unit) {
  const Set cards =
      unit.actions([](const Ability& action) { return action.first_verb() == Verb::throw_weapon; });
  return cards == 0 ? 0 : unit.cards[first_of(cards)].action()->steps[1].amount.each;
}

// Each mini takes its best weapons for the band.
ExpectedDice expected_at(int band, const Profile& attacker, const Profile& defender,
                         std::span<const float> worths) {
  const auto usable = [&](const Weapon& weapon) {
    return weapon.command == absent &&
           (band == 0 ? weapon.melee : band >= weapon.shortest && band <= weapon.longest);
  };
  const Set weapons =
      those(all_below(attacker.weapons.size()), [&](int weapon) { return usable(attacker.weapons[weapon]); });
  ExpectedDice total;
  for (int mini = 0; mini < attacker.minis; ++mini) {
    Set left = those(weapons, [&](int weapon) {
      return has(band == 0 ? attacker.weapons[weapon].melee_users : attacker.weapons[weapon].ranged_users,
                 mini);
    });
    for (int hands = std::max<int>(attacker.keywords[Keyword::arsenal], 1); hands > 0 && left != 0; --hands) {
      int best = first_of(left);
      for (const int weapon : Members{left}) best = worths[weapon] > worths[best] ? weapon : best;
      total.add(expected_of(attacker.weapons[best], attacker, defender));
      left &= ~only(best);
    }
  }
  if (weapons == 0 && band > 0 && band <= throwing_range(attacker))
    total.add(expected_at(0, attacker, defender, worths), 0.5F);
  return total;
}

// Only units that are alike in all of this are left in the order of their lines.
auto credentials(const Profile& unit) {
  std::string kit;
  for (const Weapon& weapon : unit.weapons) kit += weapon.name;
  for (const Card& card : unit.cards) kit += card.name;
  const Point place = unit.start.places.empty() ? Point{} : unit.start.places[0];
  return std::tuple(-unit.points, unit.rank, unit.minis, kit, place.x, place.y);
}

}  // namespace

Appraisal::Appraisal(const Battle& battle) : size_(battle.unit_count()), pairs_(size_ * size_) {
  for (int unit = 0; unit < size_; ++unit) {
    const Profile& attacker = battle.units[unit];
    int longest = throwing_range(attacker);
    for (const Weapon& weapon : attacker.weapons)
      longest = std::max(longest, weapon.longest + (weapon.keywords[Keyword::long_shot] ? 1 : 0));
    reach_[unit] = std::min(longest * band_length + geometry::contact_gap, 2 * geometry::max_table_side);

    const auto gun = std::ranges::max_element(attacker.weapons, {}, [](const Weapon& weapon) {
      return weapon.longest > 0 ? 3 * weapon.dice.red + 2 * weapon.dice.black + weapon.dice.white : 0;
    });
    if (gun != attacker.weapons.end() && has(gun->arcs, 0)) fixed_ |= only(unit);

    float at_best = 0;
    float from_afar = 0;
    float melee_lead = 0;
    for (const int target : Members{battle.armies[1 - attacker.side]}) {
      const Profile& defender = battle.units[target];
      Pair& values = pairs_[unit * size_ + target];
      for (std::size_t weapon = 0; weapon < attacker.weapons.size(); ++weapon) {
        values.weapon[weapon] =
            wounds_of(expected_of(attacker.weapons[weapon], attacker, defender), defender);
      }
      const float points_a_wound =
          static_cast<float>(defender.points + 1) / static_cast<float>(defender.minis * defender.health);
      for (int band = defender.keywords[Keyword::immune_melee] ? 1 : 0; band < bands; ++band) {
        const ExpectedDice expected = expected_at(band, attacker, defender, values.weapon);
        values.attack[band] = points_a_wound * wounds_of(expected, defender);
        if (band > 0) values.backlash[band] = wounds_back(expected, defender, battle.edition);
      }
      const float best = *std::ranges::max_element(values.attack);
      for (int band = 0; band < bands - 1; ++band) {
        if (values.attack[band] >= 0.6F * best) values.favourite_band = band;
      }
      at_best += best;
      from_afar += values.attack.back();
      melee_lead += values.attack[0] - 1.3F * values.attack[1];
    }
    if (from_afar > 0.25F * at_best) snipers_ |= only(unit);
    if (melee_lead > 0) fighters_ |= only(unit);
  }

  std::vector<int> units(size_);
  std::iota(units.begin(), units.end(), 0);
  std::vector<decltype(credentials(Profile{}))> keys;
  std::ranges::transform(battle.units, std::back_inserter(keys), credentials);
  std::ranges::stable_sort(units, [&](int one, int other) { return keys[one] < keys[other]; });
  std::array<std::uint8_t, 2> ranked{};
  for (const int unit : units) seniority_[unit] = ranked[battle.units[unit].side]++;
}

}  // namespace enfilade::legion::battle
