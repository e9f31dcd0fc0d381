// A unit as it takes the field: its card with its upgrades.
#pragma once

#include <memory>

#include "enfilade/legion/cards/cards.hpp"

namespace enfilade::legion {

// In place of an upgrade's number: the unit card itself.
inline constexpr int unit_card = -1;

struct FieldedKeyword {
  int card;   // the upgrade that gives it, or `unit_card`
  int index;  // among that card's keywords
};

struct FieldedWeapon {
  int card;
  int index;
};

struct FieldedMini {
  int card;  // the upgrade that adds it, or `unit_card`
  int health;
  std::vector<FieldedWeapon> weapons;  // all that it may choose from, before Sidearm
};

struct FieldedUnit {
  // Whether the unit may take these upgrades is for the caller to judge.
  explicit FieldedUnit(std::shared_ptr<const UnitCard> unit,
                       std::vector<std::shared_ptr<const UpgradeCard>> equipped = {});

  std::shared_ptr<const UnitCard> card;
  std::vector<std::shared_ptr<const UpgradeCard>> upgrades;

  // What the cards give together.
  int points = 0;
  int speed = 0;
  int courage = 0;  // 0 is the printed dash
  AttackSurge attack_surge;
  DefenseSurge defense_surge;
  DefenseDie defense;
  Rank rank;
  std::string affiliation;  // folded
  bool uses_the_force = false;
  PrintedKeywords keywords;             // one may repeat
  std::vector<FieldedKeyword> sources;  // of each of those
  std::vector<FieldedMini> minis;       // the leader first, and the first to be lost last

  // "Stormtroopers + DLT-19 Stormtrooper"
  [[nodiscard]] std::string name() const;
  // The tests `named` and `like`, which take a folded key.
  [[nodiscard]] bool is_named(std::string_view key) const;
  [[nodiscard]] bool is_like(std::string_view key) const;
  [[nodiscard]] const PrintedWeapon& weapon(FieldedWeapon which) const {
    return (which.card == unit_card ? card->weapons : upgrades[which.card]->weapons)[which.index];
  }
  // The weapons that Sidearm leaves to a mini in one kind of attack.
  [[nodiscard]] std::vector<FieldedWeapon> weapons_of(const FieldedMini& mini, bool melee) const;

 private:
  void gather_keywords();
  void line_up();
};

}  // namespace enfilade::legion
