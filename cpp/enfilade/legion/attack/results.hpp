// What a finished attack leaves behind.
#pragma once

#include <array>
#include <string_view>

#include "enfilade/legion/attack/setup.hpp"
#include "enfilade/legion/attack/tally.hpp"

namespace enfilade::legion {

namespace result {
enum : std::uint8_t {
  wounds,
  minis_lost,
  suppression,
  wounds_back,
  guardian_wounds,
  dodges_left,
  vehicle_damage
};
inline constexpr int count = vehicle_damage + 1;
inline constexpr std::array<std::string_view, count> names{
    "wounds", "minis_lost", "suppression", "wounds_back", "guardian_wounds", "dodges_left", "vehicle_damage"};
}  // namespace result

namespace damage {
inline constexpr int none = 0, damaged = 1, disabled = 2, weapon_destroyed = 3, destroyed = 4;
inline constexpr std::array<std::string_view, 5> names{"none", "damaged", "disabled", "weapon_destroyed",
                                                       "destroyed"};
inline constexpr Die die{Colour::red, true};

// The result of the red die, from the faces that it showed; with none thrown, plain damage.
template <class V>
constexpr V rolled(const Faces<V>& faces) {
  return pick(faces[shows::surge], weapon_destroyed, pick(faces[shows::blank], disabled, damaged));
}
}  // namespace damage

template <class V>
constexpr V is_defeated(const Setup<V>& s, const Tally<V>& t) {
  return t.wounds >= s.capacity;
}

template <class V>
constexpr V is_newly_damaged(const Setup<V>& s, const Tally<V>& t) {
  return s.damage_at && t.wounds >= s.damage_at && !is_defeated(s, t);
}

template <class V>
constexpr V throws_for_damage(const Setup<V>& s, const Tally<V>& t) {
  return s.edition.damage_is_rolled && is_newly_damaged(s, t);
}

// Whether the defender gains the Setup's ion, poison and immobilize tokens.
template <class V>
constexpr V gains_tokens(const Setup<V>& s, const Tally<V>& t) {
  return t.wounds && !is_defeated(s, t);
}

template <class V>
constexpr V dodges_left(const Setup<V>& s, const Tally<V>& t) {
  return s.dodges - t.dodges_spent + (s.nimble && t.dodges_spent);
}

template <class V>
constexpr V minis_lost(const Setup<V>& s, const Tally<V>& t) {
  V lost = 0;
  V wounds = t.wounds + s.wounds_taken;
  while (true) {
    const V falls = lost + 1 < s.minis && wounds >= s.health;
    if (!any(falls)) return lost + is_defeated(s, t);
    lost += falls;
    wounds -= when(falls, s.health);
  }
}

// `damage_roll` holds the red die's face, where one was thrown.
template <class V>
constexpr std::array<V, result::count> results_of(const Setup<V>& s, const Tally<V>& t,
                                                  const Faces<V>& damage_roll) {
  const V vehicle_damage =
      pick(is_defeated(s, t), damage::destroyed, when(is_newly_damaged(s, t), damage::rolled(damage_roll)));
  return {t.wounds,          minis_lost(s, t),  t.suppression, t.wounds_back,
          t.guardian_wounds, dodges_left(s, t), vehicle_damage};
}

}  // namespace enfilade::legion
