#include "enfilade/legion/battle/profile.hpp"

#include "enfilade/legion/attack/attack.hpp"
#include "enfilade/legion/battle/standard_abilities.hpp"
#include "enfilade/legion/cards/keyword_cards.hpp"
#include "enfilade/words.hpp"

namespace enfilade::legion::battle {
namespace {

namespace role = keyword_role;

constexpr auto type_names = std::to_array<std::string_view>(
    {"trooper", "clone_trooper", "droid_trooper", "ground_vehicle", "repulsor_vehicle"});

// `home` is the role of the place that has it. In full, any keyword of a pool acts from a unit or a weapon.
bool is_modelled(Keyword keyword, int home, const Rules& rules) {
  if (!rules.cards_act_in_full) return has_role(keyword, home) && !has_role(keyword, role::in_full);
  const auto attacks_with = [&](const Field& field) {
    constexpr std::string_view table = "attacker.keywords.";
    return field.path.starts_with(table) && field.path.substr(table.size()) == row_of(keyword).key;
  };
  if (has_role(keyword, home)) return true;
  if (home == role::of_weapon)
    return has_role(keyword, role::of_unit) && std::ranges::any_of(attack_fields, attacks_with);
  return home == role::of_unit && has_role(keyword, role::of_weapon) && keyword != Keyword::shared_assault &&
         !has_role(keyword, role::printed_only);
}

Arcs arcs_named(const PrintedKeywords& keywords, Keyword which) {
  constexpr std::array<std::pair<std::string_view, Arcs>, 6> names{
      {{"front", 1}, {"left", 2}, {"rear", 4}, {"right", 8}, {"side", 10}, {"sides", 10}}};
  Arcs arcs = 0;
  for (const PrintedKeyword& keyword : keywords) {
    for (const std::string& option : keyword.options()) {
      for (const auto& [name, bits] : names) arcs |= keyword.keyword == which && option == name ? bits : 0;
    }
  }
  return arcs;
}

// 1.7 and 2.8 inches (page 64).
constexpr Length small_silhouette = 432;
constexpr Length large_silhouette = 711;

// These are house values.
Length silhouette(Type type, int base_mm) {
  if (type == Type::ground_vehicle) return base_mm > 70 ? 7 * geometry::inch : 7 * geometry::inch / 2;
  return type == Type::repulsor_vehicle ? 3 * geometry::inch : 3 * geometry::inch / 2;
}

bool is_card_action(Keyword keyword) { return keyword == Keyword::spotter || keyword == Keyword::take_cover; }
bool names_allies(const PrintedKeyword& printed) {
  return printed.keyword == Keyword::coordinate || printed.keyword == Keyword::entourage ||
         (printed.keyword == Keyword::compel && !printed.of.empty());
}

constexpr int longest_range = 99;

Weapon weapon_of(const PrintedWeapon& printed, const KeywordValues& keywords) {
  const bool ranged = printed.range && printed.range->ranged();
  return {.name = printed.name,
          .melee = printed.range && printed.range->melee(),
          .shortest = ranged ? std::max(printed.range->least, 1) : 0,
          .longest = ranged ? std::min(printed.range->most, longest_range) : 0,
          .dice = printed.dice,
          .keywords = keywords,
          .arcs = arcs_named(printed.keywords, Keyword::fixed)};
}

class Profiler {
 public:
  Profiler(const FieldedUnit& unit, const Rules& rules) : unit_(unit), card_(*unit.card), rules_(rules) {}

  Profile profile(int side) {
    require_between(card_.name + ".minis", std::ssize(unit_.minis), 1, max_minis);
    made_ = {.name = card_.name,
             .side = side,
             .rank = rules_.cards_act_in_full ? unit_.rank : card_.rank,
             .traits = card_.traits(),
             .points = std::max(unit_.points, 0),
             .minis = static_cast<int>(unit_.minis.size()),
             .health = card_.health,
             .courage = card_.is_vehicle() ? 0 : unit_.courage,
             .resilience = card_.resilience,
             .speed = unit_.speed,
             .defense = rules_.cards_act_in_full ? unit_.defense : card_.defense,
             .surge = unit_.attack_surge,
             .defense_surge = unit_.defense_surge,
             .weak_arcs = arcs_named(unit_.keywords, Keyword::weak_point),
             .fielded = std::make_shared<FieldedUnit>(unit_)};
    add_body();
    add_cards();
    add_keywords();
    add_weapons();
    for (int weapon = 0; weapon < std::min<int>(std::ssize(made_.weapons), max_weapons); ++weapon)
      made_.overruns |= made_.weapons[weapon].keywords[Keyword::overrun] > 0 ? only(weapon) : 0;
    for (int mini = 0; mini < made_.minis; ++mini) made_.roster[mini] = mini_profile(unit_.minis[mini]);
    return made_;
  }

 private:
  void skip(const std::string& card, const std::string& what) {
    made_.unmodelled.push_back(card + ": " + what);
  }

  void add_body() {
    const auto known = std::ranges::find(type_names, card_.type) - type_names.begin();
    made_.type = static_cast<Type>(known);
    if (known == std::ssize(type_names)) {
      const bool droid = card_.type.find("droid") != std::string::npos;
      made_.type = card_.is_vehicle() ? Type::ground_vehicle : droid ? Type::droid_trooper : Type::trooper;
      std::string words = card_.type;
      std::ranges::replace(words, '_', ' ');
      constexpr std::array large{"creature trooper", "emplacement trooper", "heavy trooper",
                                 "heavy droid trooper"};
      const bool is_played = rules_.large_troopers_move_freely && std::ranges::count(large, words) > 0;
      if (!is_played && words != "wookiee trooper" && words != "mandalorian trooper")
        skip(card_.name, "the rules of a " + words);
    }
    require_between(card_.name + ".base_length_mm", card_.base_length_mm, 0, 300);
    require_between(card_.name + ".silhouette_mm", card_.silhouette_mm, 0, 300);
    const int base_mm = card_.base_mm > 0 ? card_.base_mm : card_.is_vehicle() ? 100 : 27;
    if (card_.base_mm == 0) skip(card_.name, "its base, taken as " + std::to_string(base_mm) + " mm");
    made_.radius = base_mm * geometry::millimetre / 2;
    made_.bulky = card_.type.starts_with("creature") || card_.type.starts_with("heavy");
    made_.emplaced = card_.type.starts_with("emplacement");
    made_.height = silhouette(made_.type, base_mm);
    if (rules_.printed_silhouettes) {
      if (made_.is_trooper())
        made_.height = made_.bulky || made_.emplaced ? large_silhouette : small_silhouette;
      if (card_.silhouette_mm > 0) made_.height = card_.silhouette_mm * geometry::millimetre;
      if (card_.base_length_mm > 0) made_.overhang = (card_.base_length_mm - base_mm) * geometry::millimetre;
    }
    const bool mounted = made_.emplaced || card_.type.starts_with("creature");
    made_.notched = card_.is_vehicle() || base_mm >= 50 || (mounted && rules_.large_troopers_move_freely);
  }

  void add_cards() {
    for (const auto& upgrade : unit_.upgrades) made_.cards.push_back(card_of(*upgrade));
    for (int mini = 0; mini < made_.minis; ++mini) {
      if (unit_.minis[mini].card != unit_card) made_.cards[unit_.minis[mini].card].minis |= only(mini);
    }
    for (const PrintedKeyword& keyword : unit_.keywords) {
      if (!is_card_action(keyword.keyword)) continue;
      UpgradeCard printed;
      printed.name = card_.name;
      made_.cards.push_back({.name = keyword.text(),
                             .abilities = {effect_ability(keyword, printed, rules_)},
                             .effect = keyword,
                             .keyword = keyword.keyword});
    }
    if (!card_.abilities.empty()) made_.cards.push_back({card_.name, card_.abilities});
    for (std::size_t place = 0; place < unit_.keywords.size(); ++place) {
      if (is_own_card(unit_.keywords[place]))
        add_keyword_card(unit_.keywords[place], unit_.sources[place].card);
    }
    for (const Card& card : made_.cards) {
      for (const std::string& step : unmodelled_steps(card.abilities, rules_)) skip(card.name, step);
    }
  }

  [[nodiscard]] bool is_own_card(const PrintedKeyword& keyword) const {
    return rules_.cards_act_in_full && is_card(keyword);
  }

  void add_keyword_card(const PrintedKeyword& keyword, int giver) {
    const bool free = giver != unit_card && unit_.upgrades[giver]->action == CardAction::free;
    const Card& card =
        made_.cards.emplace_back(Card{.name = keyword.text(),
                                      .abilities = abilities_of(keyword, free),
                                      .keyword = keyword.keyword,
                                      .giver = keyword.keyword == Keyword::cache ? absent : giver});
    if (card.abilities.empty()) skip(card_.name, keyword.text());
    if (lacks_capacity(keyword)) skip(card_.name, "the capacity of " + keyword.text() + ", taken as 1");
  }

  Card card_of(const UpgradeCard& upgrade) {
    Card card{.name = upgrade.name,
              .exhausts = upgrade.exhaust || upgrade.expend,
              .expends = upgrade.expend,
              .cycle = has(upgrade.card_keywords, Keyword::cycle),
              .force = upgrade.slot == "force",
              .outlasts_minis = upgrade.outlasts_minis,
              .upgrade = &upgrade};
    for (const PrintedKeyword& effect : upgrade.effects) {
      if (names_ability(effect.keyword) && card.abilities.empty()) {
        card.effect = effect;
        card.abilities.push_back(effect_ability(effect, upgrade, rules_));
      } else if (names_ability(effect.keyword) || upgrade.action != CardAction::none) {
        skip(upgrade.name, effect.text());
      } else {
        passive_.push_back(effect);
      }
    }
    for (const Ability& ability : upgrade.abilities) {
      if (is_action(ability.moment) && card.action() != nullptr)
        throw Error("cards." + upgrade.name, "has an action both in its effects and in its abilities");
      card.abilities.push_back(ability);
    }
    if (rules_.cards_act_in_full && has(upgrade.card_keywords, Keyword::reconfigure)) {
      card.abilities.push_back(
          Ability::parse({.when = "recovered", .steps = "flip card", .may = true}, Printing::upgrade));
    }
    const auto pays_with_it = [](const Ability& ability) { return ability.cost.uses_card(); };
    card.weapon_exhausts =
        card.exhausts && (!rules_.cards_act_in_full || std::ranges::none_of(card.abilities, pays_with_it));
    for (const PrintedKeyword& keyword : upgrade.card_keywords) {
      if (!is_modelled(keyword.keyword, role::of_card | role::of_army, rules_))
        skip(upgrade.name, keyword.text());
    }
    for (const PrintedKeyword& keyword : upgrade.conditional) skip(upgrade.name, keyword.text());
    for (const std::string& gap : upgrade.gaps) skip(upgrade.name, "its " + gap);
    if (!rules_.cards_act_in_full && upgrade.minis > 0 && upgrade.health != 0 &&
        upgrade.health != card_.health)
      skip(upgrade.name, "its own wound threshold");
    return card;
  }

  // The keywords that one in print gives a value to.
  [[nodiscard]] PrintedKeywords valued(const PrintedKeyword& printed) const {
    const Keyword keyword = printed.keyword;
    PrintedKeywords found;
    if (const PrintedKeyword height = PrintedKeyword::parse(printed.of);
        keyword == Keyword::hover && fold(height.name) == "air" && height.x) {
      found.push_back({Keyword::hover_air, printed.name + ": " + height.name, height.x, {}});
    } else if (keyword == Keyword::ai || keyword == Keyword::hover) {
      for (const std::string_view option : split(printed.of, ',')) {
        const std::string name = printed.name + ": " + std::string(option);
        found.push_back({keyword_with_key(fold(name)), name, {}, {}});
      }
    } else if (is_own_card(printed)) {
      if (keyword == Keyword::cache) found.push_back({keyword, printed.name, {}, {}});
    } else if (!is_card_action(keyword) && !names_allies(printed) && !has_role(keyword, role::of_army) &&
               (rules_.cards_act_in_full || keyword != Keyword::compel)) {
      found.push_back(printed);
    }
    return found;
  }

  void add_keywords() {
    passive_.insert(passive_.begin(), unit_.keywords.begin(), unit_.keywords.end());
    PrintedKeywords kept;
    for (std::size_t place = 0; place < passive_.size(); ++place) {
      const int giver = place < unit_.sources.size() ? unit_.sources[place].card : unit_card;
      for (const PrintedKeyword& printed : valued(passive_[place])) {
        kept.push_back(printed);
        const bool ends = printed.keyword != Keyword::cache && !has_role(printed.keyword, role::printed_only);
        if (giver != unit_card && ends && rules_.cards_act_in_full)
          made_.grants.push_back({giver, printed.keyword, printed.value()});
      }
    }
    made_.keywords = totals(card_.name, kept, role::of_unit);
    made_.keywords.set(Keyword::force_user, unit_.uses_the_force ? 1 : 0);
    std::erase_if(made_.grants, [&](const Grant& grant) { return made_.keywords[grant.keyword] == 0; });
  }

  KeywordValues totals(const std::string& card, const PrintedKeywords& keywords, int home) {
    KeywordValues values;
    for (const PrintedKeyword& printed : keywords) {
      const Keyword keyword = printed.keyword;
      if (keyword == Keyword::fixed && home == role::of_weapon) continue;
      const bool takes_words = keyword == Keyword::weak_point || keyword == Keyword::added_dice;
      if (!is_modelled(keyword, home, rules_) || (!printed.of.empty() && !takes_words)) {
        skip(card, printed.text());
        continue;
      }
      values.add(keyword, printed.value());
      if (values[keyword] <= max_x) continue;
      if (keyword != Keyword::armor) {
        throw Error("cards." + card + ".keywords",
                    printed.name + " " + std::to_string(values[keyword]) + " is past the limit of 40");
      }
      values.set(keyword, unlimited);
    }
    return values;
  }

  void add_weapons() {
    for (const PrintedWeapon& weapon : card_.weapons) add_weapon(weapon, unit_card, absent);
    for (int card = 0; card < std::ssize(unit_.upgrades); ++card) {
      const auto arm = [&](int mini) {
        for (const PrintedWeapon& weapon : unit_.upgrades[card]->weapons) add_weapon(weapon, card, mini);
      };
      if (made_.cards[card].minis == 0) arm(absent);
      for (const int mini : Members{made_.cards[card].minis}) arm(mini);
    }
  }

  void add_weapon(const PrintedWeapon& printed, int card, int mini) {
    const UpgradeCard* upgrade = card == unit_card ? nullptr : unit_.upgrades[card].get();
    // Card files repeat a card's own keywords, such as Cycle, on its weapon.
    PrintedKeywords own = printed.keywords;
    std::erase_if(own, [&](const PrintedKeyword& one) {
      return upgrade != nullptr && has(upgrade->card_keywords, one.keyword);
    });
    Weapon& weapon = made_.weapons.emplace_back(
        weapon_of(printed, totals(upgrade != nullptr ? upgrade->name : card_.name, own, role::of_weapon)));
    weapon.card = card;
    weapon.mini = mini;
    weapon.ranged_users = users_of(card, mini, false);
    weapon.melee_users = users_of(card, mini, true);
    if (upgrade == nullptr) return;
    weapon.grenade = upgrade->slot == "grenades";
    weapon.one_mini = upgrade->one_mini && rules_.cards_act_in_full;
    if (upgrade->two_sided && rules_.cards_act_in_full) weapon.flipped = &printed != upgrade->weapons.data();
  }

  [[nodiscard]] MiniProfile mini_profile(const FieldedMini& mini) const {
    if (!rules_.cards_act_in_full) return {card_.health};
    if (mini.card == unit_card) return {mini.health};
    const UpgradeCard& upgrade = *unit_.upgrades[mini.card];
    return {mini.health, has(upgrade.card_keywords, Keyword::noncombatant), upgrade.slot == "counterpart",
            has(upgrade.card_keywords, Keyword::small)};
  }

  [[nodiscard]] Set users_of(int card, int carrier, bool melee) const {
    Set users = 0;
    for (int mini = 0; mini < made_.minis; ++mini) {
      const bool allowed =
          !rules_.cards_act_in_full ||
          std::ranges::count(unit_.weapons_of(unit_.minis[mini], melee), card, &FieldedWeapon::card) > 0;
      if (allowed && (carrier == absent || carrier == mini)) users |= only(mini);
    }
    return users;
  }

  const FieldedUnit& unit_;
  const UnitCard& card_;
  const Rules& rules_;
  Profile made_;
  PrintedKeywords passive_;  // effects that are always on
};

}  // namespace

Profile profile_of(const FieldedUnit& unit, int side, const Rules& rules) {
  return Profiler(unit, rules).profile(side);
}

void name_allies(std::vector<Profile>& units) {
  const int count = std::min<int>(std::ssize(units), std::numeric_limits<Set>::digits);
  for (Profile& unit : units) {
    if (!unit.fielded) continue;
    for (const PrintedKeyword& keyword : unit.fielded->keywords) {
      const bool detached = keyword.keyword == Keyword::detachment;
      if (!names_allies(keyword) && !detached) continue;
      Set& named = detached                                 ? unit.parents
                   : keyword.keyword == Keyword::coordinate ? unit.coordinates
                   : keyword.keyword == Keyword::entourage  ? unit.entourage
                                                            : unit.compels;
      for (int index = 0; index < count; ++index) {
        const Profile& ally = units[index];
        if (&ally == &unit || ally.side != unit.side || !ally.fielded) continue;
        if (detached && has(ally.fielded->keywords, Keyword::detachment)) continue;
        for (const std::string& option : keyword.options())
          named |= ally.fielded->card->answers_to(option) || ally.fielded->is_like(option) ? only(index) : 0;
      }
    }
  }
}

void arm(std::vector<Profile>& units, int side, const std::vector<Command>& hand, const Rules& rules) {
  for (int index = 0; index < std::ssize(units) && rules.cards_act_in_full; ++index) {
    Profile& unit = units[index];
    for (int number = 0; number < std::ssize(hand) && unit.side == side; ++number) {
      if (hand[number].characters != 0 && !has(hand[number].characters, index)) continue;
      for (const PrintedWeapon& printed : hand[number].weapons) {
        if (std::ssize(unit.weapons) >= max_weapons)
          throw Error(unit.name, "has more than the limit of 16 weapons, with those of its command cards");
        unit.card_weapons |= only(static_cast<int>(unit.weapons.size()));
        Weapon& weapon = unit.weapons.emplace_back(weapon_of(printed, KeywordValues(printed.keywords)));
        weapon.ranged_users = weapon.melee_users = only(0);
        weapon.command = number;
      }
    }
  }
}

std::vector<std::string> unmodelled_steps(const std::vector<Ability>& abilities, const Rules& rules) {
  std::vector<std::string> steps;
  for (const Ability& ability : abilities) {
    for (const AbilityStep& step : ability.steps) {
      const bool weapon_keyword =
          has_role(step.keyword, role::of_weapon) && step.keyword != Keyword::shared_assault;
      if (step.verb == Verb::unmodelled ||
          (step.lasts() && !weapon_keyword && !is_modelled(step.keyword, role::of_unit, rules)))
        steps.push_back(step.text);
    }
  }
  return steps;
}

}  // namespace enfilade::legion::battle
