#include "enfilade/legion/cards/fielded.hpp"

#include "enfilade/words.hpp"

namespace enfilade::legion {
namespace {

constexpr int fastest = 3;
constexpr int most_minis_on_a_card = 99;

void add_weapons(std::vector<FieldedWeapon>& to, int card, const std::vector<PrintedWeapon>& weapons) {
  for (int index = 0; index < std::ssize(weapons); ++index) to.push_back({card, index});
}

}  // namespace

FieldedUnit::FieldedUnit(std::shared_ptr<const UnitCard> unit,
                         std::vector<std::shared_ptr<const UpgradeCard>> equipped)
    : card(std::move(unit)),
      upgrades(std::move(equipped)),
      points(card->points),
      speed(card->speed),
      courage(card->courage),
      attack_surge(card->attack_surge),
      defense_surge(card->defense_surge),
      defense(card->defense),
      rank(card->rank),
      affiliation(fold(card->affiliation)),
      uses_the_force(std::ranges::count(card->slots, "force") > 0) {
  require_between(card->name + ".minis", card->minis, 0, most_minis_on_a_card);
  for (const auto& upgrade : upgrades) {
    if (!upgrade) throw Error(card->name, "has an upgrade that is no card");
    require_between(upgrade->name + ".minis", upgrade->minis, 0, most_minis_on_a_card);
    points += upgrade->points;
    speed += upgrade->speed;
    courage += upgrade->courage;
    attack_surge = std::max(attack_surge, upgrade->attack_surge);
    defense_surge =
        upgrade->defense ? upgrade->defense_surge : std::max(defense_surge, upgrade->defense_surge);
    defense = upgrade->defense.value_or(defense);
    rank = upgrade->new_rank.value_or(rank);
    if (!upgrade->affiliation.empty()) affiliation = fold(upgrade->affiliation);
    uses_the_force = uses_the_force || std::ranges::count(upgrade->adds_slots, "force") > 0;
  }
  speed = std::clamp(speed, 0, fastest);
  courage = card->courage == 0 ? 0 : std::max(courage, 1);
  gather_keywords();
  line_up();
}

void FieldedUnit::gather_keywords() {
  const auto is_removed = [&](const PrintedKeyword& keyword) {
    return std::ranges::any_of(upgrades, [&](const auto& upgrade) {
      return std::ranges::any_of(upgrade->removes, [&](const PrintedKeyword& lost) {
        return lost.name == keyword.name && (lost.of.empty() || lost.of == keyword.of);
      });
    });
  };
  for (int from = unit_card; from < std::ssize(upgrades); ++from) {
    const PrintedKeywords& printed = from == unit_card ? card->keywords : upgrades[from]->keywords;
    for (int index = 0; index < std::ssize(printed); ++index) {
      if (from == unit_card && is_removed(printed[index])) continue;
      keywords.push_back(printed[index]);
      sources.push_back({from, index});
    }
  }
}

void FieldedUnit::line_up() {
  FieldedMini plain{unit_card, card->health, {}};
  add_weapons(plain.weapons, unit_card, card->weapons);
  for (int from = 0; from < std::ssize(upgrades); ++from) {
    if (upgrades[from]->minis == 0) add_weapons(plain.weapons, from, upgrades[from]->weapons);
  }
  for (int from = 0; from < std::ssize(upgrades); ++from) {
    const UpgradeCard& upgrade = *upgrades[from];
    FieldedMini added{from, upgrade.health > 0 ? upgrade.health : card->health, {}};
    add_weapons(added.weapons, from, upgrade.weapons);
    if (upgrade.slot != "counterpart")
      added.weapons.insert(added.weapons.end(), plain.weapons.begin(), plain.weapons.end());
    if (has(upgrade.card_keywords, Keyword::noncombatant)) added.weapons.clear();
    minis.insert(minis.end(), upgrade.minis, added);
  }
  const auto leads = [&](const FieldedMini& mini) {
    return has(upgrades[mini.card]->card_keywords, Keyword::leader);
  };
  std::ranges::stable_sort(minis, {}, [&](const FieldedMini& mini) {
    return std::pair(!leads(mini), upgrades[mini.card]->weapons.empty());
  });
  const bool led = has(keywords, Keyword::heavy_weapon_team) || std::ranges::any_of(minis, leads);
  const int leaders = led ? 0 : std::min(card->minis, 1);
  minis.insert(minis.begin(), leaders, plain);
  minis.insert(minis.end(), card->minis - leaders, plain);
}

std::string FieldedUnit::name() const {
  std::string joined = card->name;
  for (const auto& upgrade : upgrades) joined += " + " + upgrade->name;
  return joined;
}

bool FieldedUnit::is_named(std::string_view key) const {
  return key == fold(card->name) || key == fold(card->full_name()) || key == affiliation;
}

bool FieldedUnit::is_like(std::string_view key) const {
  if (key.starts_with("non_")) return !is_like(key.substr(4));
  std::string own = "_unit_" + card->type + "_" + fold(rank_names[static_cast<int>(card->rank)]) + "_" +
                    card->faction + "_" + affiliation + "_" + fold(card->title) + "_";
  for (const Keyword keyword : {Keyword::ai, Keyword::mercenary})
    own += has(keywords, keyword) ? std::string(row_of(keyword).key) + "_" : "";
  const auto describes = [&](std::string_view word) {
    return own.find("_" + std::string(word) + "_") != std::string::npos;
  };
  return !key.empty() && (is_named(key) || std::ranges::all_of(split(key, '_'), describes));
}

std::vector<FieldedWeapon> FieldedUnit::weapons_of(const FieldedMini& mini, bool melee) const {
  std::vector<FieldedWeapon> sidearms;
  bool is_bound = false;
  const bool is_counterpart = mini.card != unit_card && upgrades[mini.card]->slot == "counterpart";
  for (int from = 0; from < std::ssize(upgrades) && !mini.weapons.empty(); ++from) {
    const UpgradeCard& upgrade = *upgrades[from];
    if ((from != mini.card && (upgrade.minis > 0 || is_counterpart)) || !upgrade.is_sidearm(melee)) continue;
    is_bound = true;
    add_weapons(sidearms, from, upgrade.weapons);
  }
  return is_bound ? sidearms : mini.weapons;
}

}  // namespace enfilade::legion
