// What is printed on Legion's cards. `read_as<CardSet>(data)` takes what Python's `CardSet.to_dict()` gives.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "enfilade/data.hpp"
#include "enfilade/legion/cards/ability.hpp"

namespace enfilade::legion {

#define ENFILADE_KEY(name) visit(#name, self.name)

struct Dice {
  int red = 0;
  int black = 0;
  int white = 0;

  [[nodiscard]] int size() const { return red + black + white; }
  // "2 red, 1 white", or "no dice".
  [[nodiscard]] std::string text() const;

  friend Dice operator+(Dice a, Dice b) { return {a.red + b.red, a.black + b.black, a.white + b.white}; }
  friend Dice operator*(Dice a, int times) { return {a.red * times, a.black * times, a.white * times}; }
  bool operator==(const Dice&) const = default;
};

// Where a weapon reaches, in range bands. Band 0 is melee.
struct Range {
  int least = 0;
  int most = 0;  // or `unlimited`

  [[nodiscard]] bool melee() const { return least == 0; }
  [[nodiscard]] bool ranged() const { return most != 0; }
  // "melee", "1-3" or "4+".
  [[nodiscard]] std::string text() const;

  bool operator==(const Range&) const = default;
};

struct PrintedWeapon {
  std::string name;
  Dice dice;
  std::optional<Range> range;  // an Overrun weapon has none, nor do dice that are added to another's pool
  PrintedKeywords keywords;

  bool operator==(const PrintedWeapon&) const = default;

  static void fields(auto& self, auto&& visit) {
    ENFILADE_KEY(name), ENFILADE_KEY(dice), ENFILADE_KEY(range), ENFILADE_KEY(keywords);
  }
};

// In the order of an Attack's words for them.
enum class AttackSurge : std::uint8_t { none, hit, crit };
enum class DefenseSurge : std::uint8_t { none, block };
enum class DefenseDie : std::uint8_t { none, white, red };
// How an upgrade's `effects` are used.
enum class CardAction : std::uint8_t { none, card, free };

// A card's abilities, parsed as they are read.
template <Printing printing>
struct Abilities : std::vector<Ability> {};

struct UnitCard {
  std::string id, name, title, faction, affiliation;
  std::string type = "trooper";  // ends in "trooper" or "vehicle"
  Rank rank = Rank::corps;
  int points = 0;
  int minis = 1;
  int health = 1;
  int courage = 0;  // 0 is the printed dash, as for resilience
  int resilience = 0;
  int speed = 2;
  int base_mm = 0;  // 0 where it is not known
  int limit = 0;    // 1 if it is unique
  DefenseDie defense = DefenseDie::white;
  AttackSurge attack_surge = AttackSurge::none;
  DefenseSurge defense_surge = DefenseSurge::none;
  int base_length_mm = 0;  // of an oblong base
  int silhouette_mm = 0;   // 0 leaves it to the unit's type
  std::vector<std::string> slots, equip, aliases;
  PrintedKeywords keywords;
  std::vector<PrintedWeapon> weapons;
  Abilities<Printing::unit> abilities;

  [[nodiscard]] bool is_vehicle() const { return type.ends_with("vehicle"); }
  [[nodiscard]] std::string full_name() const { return title.empty() ? name : name + ", " + title; }
  [[nodiscard]] Traits traits() const;
  // Whether this key is its name, its name and title, or its affiliation.
  [[nodiscard]] bool is_named(std::string_view key) const;
  // Whether it has this name, or is all that these words say, as in "Corps Trooper".
  [[nodiscard]] bool answers_to(std::string_view description) const;

  static void fields(auto& self, auto&& visit) {
    ENFILADE_KEY(id), ENFILADE_KEY(name), ENFILADE_KEY(title), ENFILADE_KEY(faction),
        ENFILADE_KEY(affiliation);
    ENFILADE_KEY(type), ENFILADE_KEY(rank), ENFILADE_KEY(points), ENFILADE_KEY(minis), ENFILADE_KEY(health);
    ENFILADE_KEY(courage), ENFILADE_KEY(resilience), ENFILADE_KEY(speed), ENFILADE_KEY(base_mm);
    ENFILADE_KEY(base_length_mm), ENFILADE_KEY(silhouette_mm);
    ENFILADE_KEY(defense), ENFILADE_KEY(attack_surge), ENFILADE_KEY(defense_surge), ENFILADE_KEY(slots);
    ENFILADE_KEY(equip), ENFILADE_KEY(aliases), ENFILADE_KEY(keywords), ENFILADE_KEY(weapons);
    ENFILADE_KEY(abilities), ENFILADE_KEY(limit);
  }
};

// An upgrade, or a counterpart, whose slot is "counterpart". docs/cards.md explains the keys.
struct UpgradeCard {
  std::string id, name, title, slot, affiliation;
  int points = 0;
  int minis = 0;
  int health = 0;  // 0 is the unit's own
  int speed = 0;
  int courage = 0;
  AttackSurge attack_surge = AttackSurge::none;
  DefenseSurge defense_surge = DefenseSurge::none;
  CardAction action = CardAction::none;
  bool exhaust = false;
  bool expend = false;
  bool two_sided = false;
  bool outlasts_minis = false;
  bool one_mini = false;
  int limit = 0;
  std::optional<Rank> new_rank;
  std::optional<DefenseDie> defense;
  std::vector<std::string> adds_slots, gaps, aliases;
  PrintedKeywords keywords, card_keywords, effects, conditional, removes;
  std::vector<PrintedWeapon> weapons;
  Abilities<Printing::upgrade> abilities;

  [[nodiscard]] std::string full_name() const { return title.empty() ? name : name + ", " + title; }
  // Whether its minis, or all if it adds none, may use no other card's weapon in this kind of attack.
  [[nodiscard]] bool is_sidearm(bool melee) const;

  static void fields(auto& self, auto&& visit) {
    ENFILADE_KEY(id), ENFILADE_KEY(name), ENFILADE_KEY(title), ENFILADE_KEY(slot), ENFILADE_KEY(points);
    ENFILADE_KEY(minis), ENFILADE_KEY(health), ENFILADE_KEY(speed), ENFILADE_KEY(courage);
    ENFILADE_KEY(attack_surge), ENFILADE_KEY(defense_surge), ENFILADE_KEY(action), ENFILADE_KEY(exhaust);
    ENFILADE_KEY(expend), ENFILADE_KEY(two_sided), ENFILADE_KEY(adds_slots), ENFILADE_KEY(gaps);
    ENFILADE_KEY(aliases), ENFILADE_KEY(keywords), ENFILADE_KEY(card_keywords), ENFILADE_KEY(effects);
    ENFILADE_KEY(conditional), ENFILADE_KEY(removes), ENFILADE_KEY(weapons), ENFILADE_KEY(abilities);
    ENFILADE_KEY(affiliation), ENFILADE_KEY(outlasts_minis), ENFILADE_KEY(one_mini), ENFILADE_KEY(limit);
    ENFILADE_KEY(new_rank), ENFILADE_KEY(defense);
  }
};

struct CommandCard {
  std::string id, name;
  int pips = 0;
  std::optional<int> orders;  // none where it is not known
  bool returns_to_hand = false;
  bool permanent = false;
  std::vector<std::string> commanders, aliases;
  Abilities<Printing::command> abilities;
  std::optional<int> printed_pips;
  std::string receivers, nominee, playable_if, unmodelled;
  std::vector<PrintedWeapon> weapons;

  [[nodiscard]] std::string full_name() const { return name; }

  static void fields(auto& self, auto&& visit) {
    ENFILADE_KEY(id), ENFILADE_KEY(name), ENFILADE_KEY(pips), ENFILADE_KEY(orders);
    ENFILADE_KEY(returns_to_hand), ENFILADE_KEY(permanent), ENFILADE_KEY(commanders), ENFILADE_KEY(aliases);
    ENFILADE_KEY(abilities), ENFILADE_KEY(printed_pips), ENFILADE_KEY(receivers), ENFILADE_KEY(nominee);
    ENFILADE_KEY(playable_if), ENFILADE_KEY(unmodelled), ENFILADE_KEY(weapons);
  }
};

#undef ENFILADE_KEY

void read(const Data& data, Dice& dice, const std::string& field);
void read(const Data& data, Range& range, const std::string& field);
void read(const Data& data, PrintedKeyword& keyword, const std::string& field);
void read(const Data& data, Rank& rank, const std::string& field);
void read(const Data& data, AttackSurge& surge, const std::string& field);
void read(const Data& data, DefenseSurge& surge, const std::string& field);
void read(const Data& data, DefenseDie& die, const std::string& field);
void read(const Data& data, CardAction& action, const std::string& field);

template <Printing printing>
void read(const Data& data, Abilities<printing>& abilities, const std::string& field) {
  abilities = {parse_abilities(read_as<std::vector<AbilityText>>(data, field), printing, field)};
}

}  // namespace enfilade::legion
