// One attack, as its keyword table describes it. `V` is a Count, or a vector of them with an attack a lane.
#pragma once

#include <array>
#include <string_view>
#include <type_traits>

#include "enfilade/batch/counts.hpp"
#include "enfilade/legion/attack/fields.hpp"

namespace enfilade::legion {

// These keep every sum in an attack below 256.
inline constexpr int max_dice = 100;
inline constexpr int max_tokens = 20;
inline constexpr int max_x = 40;

// The words of the table's choices.
namespace surge_to {
inline constexpr int nothing = 0, hit = 1, crit = 2, block = 1;
}
namespace defense_die {
inline constexpr int none = 0, white = 1, red = 2;
}
namespace cover_of {
inline constexpr int none = 0, light = 1, heavy = 2;
}
namespace unit_type {
inline constexpr int trooper = 0, droid_trooper = 1, vehicle = 2;
}

// A stat of "-" is 0, and Armor without a number is `unlimited`.
template <class V>
struct BasicAttack {
#define ENFILADE_MEMBER(name, ...) V name{};
  ENFILADE_ATTACK_FIELDS(ENFILADE_MEMBER)
#undef ENFILADE_MEMBER

  bool operator==(const BasicAttack&) const
    requires std::is_same_v<V, Count>
  = default;

  static constexpr void fields(auto& attack, auto&& visit) {
#define ENFILADE_VISIT(name, ...) visit(#name, attack.name);
    ENFILADE_ATTACK_FIELDS(ENFILADE_VISIT)
#undef ENFILADE_VISIT
  }
};

using Attack = BasicAttack<Count>;

struct Field {
  enum class Kind : std::uint8_t { flag, choice, dice, tokens, count, stat, armor };

  Count Attack::* member;
  std::string_view path;
  Kind kind;
  std::string_view help;

  // The largest number that the field takes. Armor also takes `unlimited`.
  [[nodiscard]] int most() const;
};

inline constexpr std::array attack_fields{
#define ENFILADE_ROW(name, path, kind, help) Field{&Attack::name, path, Field::Kind::kind, help},
    ENFILADE_ATTACK_FIELDS(ENFILADE_ROW)
#undef ENFILADE_ROW
};

// Fills in the fields that others imply.
template <class V>
constexpr void complete(BasicAttack<V>& a) {
  a.minis = most(a.minis, a.health || a.last_health);
  a.health = most(pick(a.minis == 1 && a.last_health, a.last_health, a.health), a.minis > 0);
  a.last_health = pick(a.last_health, a.last_health, a.health);
  a.type = pick(a.resilience, unit_type::vehicle, a.type);
  a.shields = pick(a.shields, a.shields, a.shielded);
}

template <class V>
constexpr V spray_factor(const BasicAttack<V>& a) {
  return most(when(a.spray, pick(a.visible, a.visible, a.minis)), 1);
}

template <class V>
constexpr V vaapad_dice(const V& vaapad, const V& wounds) {
  return when(vaapad, least(wounds, 3));
}

template <class V>
constexpr V pool_size(const BasicAttack<V>& a) {
  const V weapons = times(plus(plus(a.red, a.black), a.white), spray_factor(a));
  return plus(weapons, vaapad_dice(a.attacker_vaapad, a.attacker_wounds));
}

// Calls check(broken, field, cause) for each way in which a completed attack's fields can clash.
template <class V>
constexpr void check_clashes(const BasicAttack<V>& a, auto&& check) {
  static_assert(max_dice == 100 && max_x == 40, "the causes below quote these");
  check(pool_size(a) > max_dice, "attacker.dice", "a pool holds at most 100 dice");
  check(a.melee && a.overrun, "overrun", "an overrun attack is not a melee attack");
  check(a.health && a.wounds_taken >= a.health, "defender.wounds_taken", "must be less than its health");
  check(a.minis && a.visible > a.minis, "defender.visible", "cannot be more than its minis");
  check(a.visible && !a.minis, "defender.visible", "needs the defender's minis to be given");
  check(a.armor > max_x && a.armor < unlimited, "defender.keywords.armor", "must be at most 40, or \"all\"");
}

// The attack completed, or an Error that names the field at fault.
Attack checked(Attack attack);

}  // namespace enfilade::legion
