#include "enfilade/legion/cards/card_set.hpp"

#include "enfilade/words.hpp"

namespace enfilade::legion {
namespace {

template <class Card>
const Card& find_card(const std::vector<Card>& cards, std::string_view name, const std::string& what,
                      const std::string& field) {
  // Ids differ by letter case alone, so they are not folded.
  if (const auto found = std::ranges::find(cards, name, &Card::id); found != cards.end()) return *found;
  const std::string key = fold(name);
  const auto by_title = [&](const Card& card) { return fold(card.full_name()) == key; };
  const auto by_name = [&](const Card& card) {
    return fold(card.name) == key || std::ranges::count(card.aliases, key, fold) > 0;
  };
  const auto by_start = [&](const Card& card) { return fold(card.name).starts_with(key + "_"); };
  const Card* match = nullptr;
  const auto look = [&](const auto& answers) {
    for (const Card& card : cards) {
      if (!answers(card)) continue;
      if (match != nullptr) {
        throw Error(field, "'" + std::string(name) + "' could be " + match->full_name() + " (id " +
                               match->id + ") or " + card.full_name() + " (id " + card.id + ")");
      }
      match = &card;
    }
    return match != nullptr;
  };
  if (look(by_title) || look(by_name) || look(by_start)) return *match;
  std::vector<std::string_view> known;
  known.reserve(cards.size());
  for (const Card& card : cards) known.push_back(card.name);
  throw UnknownWord(field, what, name, known);
}

}  // namespace

const UnitCard& CardSet::unit(std::string_view name, const std::string& field) const {
  return find_card(units, name, "unit", field);
}

const UpgradeCard& CardSet::upgrade(std::string_view name, const std::string& field) const {
  return find_card(upgrades, name, "upgrade", field);
}

const CommandCard& CardSet::command(std::string_view name, const std::string& field) const {
  return find_card(commands, name, "command card", field);
}

FieldedUnit CardSet::field(std::string_view names, const std::string& field) const {
  const std::vector<std::string_view> parts = split(names, '+');
  const UnitCard& card = unit(parts.empty() ? names : parts[0], field);
  std::vector<std::shared_ptr<const UpgradeCard>> equipped;
  for (std::size_t part = 1; part < parts.size(); ++part)
    equipped.push_back(std::make_shared<UpgradeCard>(upgrade(parts[part], field)));
  for (const UpgradeCard& other : upgrades) {
    const auto is_other = [&](const auto& taken) { return taken->id == other.id; };
    if (std::ranges::count(card.equip, other.id) > 0 && std::ranges::none_of(equipped, is_other))
      equipped.push_back(std::make_shared<UpgradeCard>(other));
  }
  return FieldedUnit(std::make_shared<UnitCard>(card), std::move(equipped));
}

}  // namespace enfilade::legion
