// Legion's attacks as the package passes them: a byte for each row of a table.
#pragma once

#include <array>
#include <string>

#include "bindings/wasm/values.hpp"
#include "enfilade/legion/attack/attack.hpp"
#include "enfilade/legion/attack/edition.hpp"

namespace enfilade::wasm {

inline legion::Attack attack_from(const std::string& values) {
  using legion::attack_fields;
  require_between("values", std::ssize(values), attack_fields.size(), attack_fields.size());
  legion::Attack attack;
  for (std::size_t i = 0; i < values.size(); ++i) attack.*attack_fields[i].member = values[i];
  return legion::checked(attack);
}

inline val values_of(const legion::Attack& attack) {
  std::array<std::uint8_t, legion::attack_fields.size()> values{};
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = attack.*legion::attack_fields[i].member;
  return bytes(values);
}

inline legion::Edition edition_from(const std::string& settings) {
  using legion::switches;
  require_between("switches", std::ssize(settings), switches.size(), switches.size());
  legion::Edition edition;
  for (std::size_t i = 0; i < settings.size(); ++i) edition.*switches[i].member = settings[i] != 0;
  return edition;
}

}  // namespace enfilade::wasm
