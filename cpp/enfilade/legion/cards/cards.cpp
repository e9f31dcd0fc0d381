#include "enfilade/legion/cards/cards.hpp"

#include "enfilade/words.hpp"

namespace enfilade::legion {
namespace {

constexpr auto colour_names = std::to_array<std::string_view>({"red", "black", "white"});

template <class Enum>
void read_choice(const Data& data, Enum& value, const std::string& field,
                 std::initializer_list<std::string_view> names) {
  value = static_cast<Enum>(place_among(names, read_as<std::string>(data, field), "choice", field));
}

}  // namespace

std::string Dice::text() const {
  std::string words;
  const std::array counts{red, black, white};
  for (std::size_t colour = 0; colour < counts.size(); ++colour) {
    if (counts[colour] == 0) continue;
    words += (words.empty() ? "" : ", ") + std::to_string(counts[colour]) + " " +
             std::string(colour_names[colour]);
  }
  return words.empty() ? "no dice" : words;
}

std::string Range::text() const {
  std::string words = melee() ? "melee" : std::to_string(least);
  if (most != least) words += most == unlimited ? "+" : "-" + std::to_string(most);
  return words;
}

Traits UnitCard::traits() const {
  Traits found = 0;
  const std::string words = type + "_" + faction;
  for (const std::string_view word : split(words, '_')) {
    const auto place = std::ranges::find(trait_names, word) - trait_names.begin();
    if (place < std::ssize(trait_names)) found |= 1U << place;
  }
  return found;
}

bool UnitCard::is_named(std::string_view key) const {
  return key == fold(name) || key == fold(full_name()) || key == fold(affiliation);
}

bool UnitCard::answers_to(std::string_view description) const {
  const std::string wanted = fold(description);
  const std::string own = "_" + type + "_" + fold(rank_names[static_cast<int>(rank)]) + "_" + faction + "_";
  return wanted == fold(name) || wanted == fold(full_name()) ||
         (!wanted.empty() && std::ranges::all_of(split(wanted, '_'), [&](std::string_view word) {
           return own.find("_" + std::string(word) + "_") != std::string::npos;
         }));
}

bool UpgradeCard::is_sidearm(bool melee) const {
  bool names_a_kind = false;
  for (const PrintedKeyword& keyword : card_keywords) {
    if (keyword.keyword != Keyword::sidearm) continue;
    for (const std::string& kind : keyword.options()) {
      if (kind == (melee ? "melee" : "ranged")) return true;
      names_a_kind = true;
    }
  }
  // A Sidearm that names no kind of attack covers those that its weapon can make.
  return !names_a_kind && std::ranges::any_of(weapons, [&](const PrintedWeapon& weapon) {
    return (has(card_keywords, Keyword::sidearm) || has(weapon.keywords, Keyword::sidearm)) && weapon.range &&
           (melee ? weapon.range->melee() : weapon.range->ranged());
  });
}

void read(const Data& data, Dice& dice, const std::string& field) {
  const auto text = read_as<std::string>(data, field);
  std::array<int, colour_names.size()> counts{};
  for (const std::string_view part : split(text == "no dice" ? std::string_view() : text, ',')) {
    const std::vector<std::string_view> words = split(part, ' ');
    const std::optional<int> count = number_in(words[0]);
    if (words.size() != 2 || !count || *count > 99)
      throw Error(field, "must be dice such as \"2 red, 1 black\"");
    counts[place_among(colour_names, words[1], "colour", field)] = *count;
  }
  dice = {counts[0], counts[1], counts[2]};
}

void read(const Data& data, Range& range, const std::string& field) {
  auto text = read_as<std::string>(data, field);
  const bool open = text.ends_with('+');
  if (open) text.pop_back();
  std::vector<int> bands;
  for (const std::string_view part : split(text, '-'))
    bands.push_back(part == "melee" ? 0 : number_in(part).value_or(-1));
  if (bands.empty() || bands.size() > 2 || bands[0] < 0 || bands.back() < bands[0] || bands.back() > 99)
    throw Error(field, "must be a range such as \"melee\", \"1-3\" or \"4+\"");
  range = {bands[0], open ? unlimited : bands.back()};
}

void read(const Data& data, PrintedKeyword& keyword, const std::string& field) {
  keyword = PrintedKeyword::parse(read_as<std::string>(data, field));
}

void read(const Data& data, Rank& rank, const std::string& field) {
  rank = static_cast<Rank>(place_among(rank_names, read_as<std::string>(data, field), "rank", field));
}

void read(const Data& data, AttackSurge& surge, const std::string& field) {
  read_choice(data, surge, field, {"none", "hit", "crit"});
}

void read(const Data& data, DefenseSurge& surge, const std::string& field) {
  read_choice(data, surge, field, {"none", "block"});
}

void read(const Data& data, DefenseDie& die, const std::string& field) {
  read_choice(data, die, field, {"none", "white", "red"});
}

void read(const Data& data, CardAction& action, const std::string& field) {
  read_choice(data, action, field, {"none", "card", "free"});
}

}  // namespace enfilade::legion
