// The words that sort units and tokens.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "enfilade/batch/counts.hpp"

namespace enfilade::legion {

enum class Rank : std::uint8_t { commander, operative, corps, special_forces, support, heavy };
inline constexpr auto rank_names = std::to_array<std::string_view>(
    {"commander", "operative", "corps", "special forces", "support", "heavy"});

enum class Token : std::uint8_t {
  aim,
  dodge,
  surge,
  standby,
  suppression,
  ion,
  poison,
  immobilize,
  shield,
  observation
};
inline constexpr auto token_names =
    std::to_array<std::string_view>({"aim", "dodge", "surge", "standby", "suppression", "ion", "poison",
                                     "immobilize", "shield", "observation"});
using Tokens = std::array<Count, token_names.size()>;

// The words of a unit's type and faction that an ability can test for. A set of them has a bit for each.
inline constexpr auto trait_names = std::to_array<std::string_view>(
    {"trooper", "vehicle", "droid", "clone", "creature", "emplacement", "wookiee", "ground", "repulsor",
     "mandalorian", "empire", "rebel", "republic", "separatist", "mercenary"});
using Traits = std::uint32_t;

}  // namespace enfilade::legion
