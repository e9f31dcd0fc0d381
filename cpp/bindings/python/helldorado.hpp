// Reads the Python data that Hell Dorado's exchanges and battles share.
#pragma once

#include <span>
#include <string>

#include "bindings/python/bindings.hpp"
#include "enfilade/error.hpp"
#include "enfilade/helldorado/attack.hpp"

namespace enfilade::bindings {

inline int to_number(py::handle given, std::string_view field, int least, int most) {
  const auto number = given.cast<std::int64_t>();
  require_between(field, number, least, most);
  return static_cast<int>(number);
}

// Settings that the dict leaves out keep their values.
template <class Owner>
void read_settings(const py::dict& given, std::span<const helldorado::Setting<Owner>> settings,
                   Owner& owner) {
  for (const auto& setting : settings) {
    const py::str name(setting.name);
    if (given.contains(name)) {
      owner.*setting.member = to_number(given[name], setting.name, setting.least, setting.most);
    }
  }
}

inline helldorado::Switches to_switches(const py::dict& given) {
  helldorado::Switches switches;
  read_settings<helldorado::Switches>(given, helldorado::exchange_switches, switches);
  read_settings<helldorado::Switches>(given, helldorado::battle_switches, switches);
  return switches;
}

inline helldorado::Changes to_changes(py::handle given) {
  const auto stats = given.cast<std::array<int, 5>>();
  for (const int change : stats) require_between("effects", change, -2000, 2000);
  return {stats[0], stats[1], stats[2], stats[3], stats[4]};
}

inline helldorado::DamageTable to_damage(py::handle given) {
  const auto entries = given.cast<std::array<int, helldorado::max_dice>>();
  for (const int entry : entries) require_between("damage", entry, 0, helldorado::max_damage);
  helldorado::DamageTable table{};
  std::ranges::copy(entries, table.begin() + 1);
  return table;
}

}  // namespace enfilade::bindings
