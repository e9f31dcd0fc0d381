// A set of cards, for programs that have no Python to find names with.
#pragma once

#include "enfilade/legion/cards/fielded.hpp"

namespace enfilade::legion {

struct CardSet {
  std::vector<UnitCard> units;
  std::vector<UpgradeCard> upgrades;
  std::vector<CommandCard> commands;

  // Each finds a card by its id, name, name and title, or alias, or else by the start of one name. They throw
  // an Error if no card answers to it, or several do.
  [[nodiscard]] const UnitCard& unit(std::string_view name, const std::string& field = "unit") const;
  [[nodiscard]] const UpgradeCard& upgrade(std::string_view name, const std::string& field = "upgrade") const;
  [[nodiscard]] const CommandCard& command(std::string_view name, const std::string& field = "command") const;

  // A unit with its upgrades, as in "Stormtroopers + DLT-19", and with any that it must equip.
  [[nodiscard]] FieldedUnit field(std::string_view names, const std::string& field = "unit") const;

  static void fields(auto& self, auto&& visit) {
    visit("units", self.units), visit("upgrades", self.upgrades), visit("commands", self.commands);
  }
};

}  // namespace enfilade::legion
