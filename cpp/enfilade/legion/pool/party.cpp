#include "enfilade/legion/pool/party.hpp"

#include "enfilade/words.hpp"

namespace enfilade::legion::named {

using enum Keyword;

Party::Party(Side whose, const FieldedUnit* named_unit, const Options& options)
    : side(whose), unit(named_unit) {
  const GivenKeys& given = options.given;
  if (unit == nullptr) {
    take_keys(given);
  } else {
    if (side == Side::attacker) {
      if (options.attacker_minis)
        require_between("attacker.minis", *options.attacker_minis, 1, std::ssize(unit->minis));
      take_losses(options.attacker_minis, given[&Attack::attacker_wounds].value_or(0));
    } else if (side == Side::defender) {
      resize(given);
      take_losses(given[&Attack::minis], given[&Attack::wounds_taken].value_or(0));
    } else {
      minis = static_cast<int>(unit->minis.size());
    }
    take_card(options.situation);
    find_listeners();
  }
  if (side == Side::defender) {
    const int shields = given[&Attack::shielded].value_or(combatant.keywords[shielded]);
    combatant.tokens[static_cast<int>(Token::shield)] = static_cast<Count>(shields);
  }
  for (const auto& [holder, token, key] : token_keys) {
    if (const auto count = holder == side ? given[key] : std::nullopt)
      combatant.tokens[static_cast<int>(token)] = static_cast<Count>(*count);
  }
}

void Party::take_keys(const GivenKeys& given) {
  if (side == Side::attacker) combatant.wounds = given[&Attack::attacker_wounds].value_or(0);
  if (side != Side::defender) return;
  if (given[&Attack::minis] == 0) throw Error("defender.minis", "must be at least 1, or left out");
  if (given[&Attack::health] == 0) throw Error("defender.health", "must be at least 1, or left out");
  const int usual_type = given[&Attack::resilience] ? unit_type::vehicle : unit_type::trooper;
  combatant.type = static_cast<Count>(given[&Attack::type].value_or(usual_type));
  combatant.courage = 1;
  combatant.wounds = given[&Attack::wounds_taken].value_or(0);
  minis = given[&Attack::minis].value_or(0);
}

// A defender may be given more minis than its cards have, or another wound threshold.
void Party::resize(const GivenKeys& given) {
  if (given[&Attack::minis] == 0) throw Error("defender.minis", "must be at least 1");
  if (given[&Attack::health] == 0) throw Error("defender.health", "must be at least 1");
  const int extra = std::max(given[&Attack::minis].value_or(0) - static_cast<int>(unit->minis.size()), 0);
  const int threshold = given[&Attack::health].value_or(unit->card->health);
  if (extra == 0 && threshold == unit->card->health) return;
  auto card = std::make_shared<UnitCard>(*unit->card);
  card->minis += extra;
  card->health = threshold;
  resized_ = std::make_shared<FieldedUnit>(std::move(card), unit->upgrades);
}

void Party::take_losses(std::optional<int> most_minis, int wounds) {
  const FieldedUnit& whole = at_full_strength();
  const int all = static_cast<int>(whole.minis.size());
  minis = std::min(most_minis.value_or(all), all);
  combatant.wounds = wounds;
  while (minis > 0 && combatant.wounds >= whole.minis[minis - 1].health)
    combatant.wounds -= whole.minis[--minis].health;
  if (minis == 0) {
    const std::string field(side_names[static_cast<int>(side)]);
    throw Error(wounds > 0 ? field + ".wounds_taken" : field, whole.name() + " has no minis left");
  }
  combatant.minis_lost = all - minis;
  if (minis < all) {
    auto kept = whole.upgrades;
    if (std::erase_if(kept, [&](const auto& upgrade) { return !keeps(*upgrade); }) > 0)
      remnant_ = std::make_shared<FieldedUnit>(whole.card, std::move(kept));
  }

  // The last mini takes up any difference between the thresholds, so that their sum is right.
  int sum = 0;
  int weakest = health = whole.minis[minis - 1].health;
  for (const FieldedMini& mini : std::span(whole.minis).first(minis)) {
    sum += mini.health;
    weakest = std::min(weakest, mini.health);
  }
  if (sum <= health * (minis - 1)) health = weakest;
  last_health = sum - health * (minis - 1);
}

bool Party::keeps(const UpgradeCard& upgrade) const {
  const FieldedUnit& whole = at_full_strength();
  return upgrade.minis == 0 || upgrade.outlasts_minis ||
         std::ranges::any_of(std::span(whole.minis).first(minis), [&](const FieldedMini& mini) {
           return mini.card != unit_card && whole.upgrades[mini.card]->id == upgrade.id &&
                  whole.upgrades[mini.card]->name == upgrade.name;
         });
}

void Party::take_card(const Situation& situation) {
  const FieldedUnit& left = remnant();
  const UnitCard& card = *left.card;
  for (const PrintedKeyword& printed : left.keywords) take_keyword(printed, situation);
  for (const auto& upgrade : left.upgrades) {
    if (situation.exhausted && (upgrade->exhaust || upgrade->expend)) continue;
    for (const PrintedKeyword& printed : upgrade->effects) take_keyword(printed, situation);
  }
  KeywordValues& keywords = combatant.keywords;
  if (unit->uses_the_force) keywords.set(force_user, 1);
  if (side == Side::defender && situation.wheel_mode && keywords[wheel_mode] > 0) {
    keywords.set(shielded, 0);
    keywords.set(unconcerned, 0);
    keywords.add(cover, 2);
  }

  const bool droid = card.type.find("droid") != std::string::npos;
  combatant.type = card.is_vehicle() ? unit_type::vehicle
                   : droid           ? unit_type::droid_trooper
                                     : unit_type::trooper;
  combatant.defense = left.defense;
  combatant.attack_surge = left.attack_surge;
  combatant.defense_surge = left.defense_surge;
  combatant.courage = keywords[my_mood_is_based_on_profit] > 0 ? situation.pips : left.courage;
}

void Party::take_keyword(const PrintedKeyword& printed, const Situation& situation) {
  if (printed.of == "X") {
    combatant.keywords.add(printed.keyword, situation.pips);
  } else if (printed.keyword == advanced_targeting && !printed.of.empty()) {
    const PrintedKeyword kind = PrintedKeyword::parse(printed.of);
    targeting_.emplace_back(fold(kind.name), kind.x > 0 ? kind.value() : printed.value());
  } else if (printed.keyword != weak_point || is_exposed(printed, situation)) {
    combatant.keywords.add(printed.keyword, printed.value());
  }
}

void Party::find_listeners() {
  const auto add = [&](const auto& card, const UpgradeCard* upgrade, int number) {
    for (const Ability& ability : card.abilities) {
      if (bears_on_a_pool(ability, side)) listeners.push_back({side, upgrade, number, &card.name, &ability});
    }
  };
  for (int number = 0; number < std::ssize(unit->upgrades); ++number) {
    const UpgradeCard& upgrade = *unit->upgrades[number];
    add(upgrade, &upgrade, number);
  }
  add(*unit->card, nullptr, unit_card);
}

int Party::aims_against(const Party& defender) const {
  constexpr auto plain_types = std::to_array<std::string_view>({"trooper", "droid_trooper", "vehicle"});
  int aims = 0;
  for (const auto& [kind, x] : targeting_) {
    const std::string_view type =
        defender.unit != nullptr ? defender.unit->card->type : plain_types[defender.combatant.type];
    aims += type.ends_with(kind) ? x : 0;
  }
  return aims;
}

bool is_exposed(const PrintedKeyword& weak_point, const Situation& situation) {
  return weak_point.of.empty() ||
         std::ranges::count(weak_point.options(), arc_names[static_cast<int>(situation.defender_arc)]) > 0;
}

bool acts_among_the_dice(const Ability& ability, Side side) {
  if (!is_among_dice(ability.moment) && ability.moment != Moment::wounds_due) return false;
  if (ability.moment == Moment::attack_rolled) return side == Side::attacker;
  return side == Side::defender || (side == Side::guardian && ability.on);
}

bool bears_on_a_pool(const Ability& ability, Side side) {
  const bool attacks = side == Side::attacker;
  const bool lasts = std::ranges::any_of(
      ability.steps, [](const AbilityStep& step) { return step.lasts() || step.verb == Verb::unmodelled; });
  switch (ability.moment) {
    case Moment::always:
      return true;
    case Moment::activation_start:
      return lasts && (attacks || ability.on);
    case Moment::free_action:
      return lasts && attacks;
    case Moment::form_pool:
      return attacks || ability.on;
    case Moment::defend:
      return side == Side::defender || ability.on;
    default:
      return false;
  }
}

}  // namespace enfilade::legion::named
