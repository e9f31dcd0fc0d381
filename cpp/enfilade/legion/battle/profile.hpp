// A fielded unit, as the numbers that a battle plays with.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "enfilade/geometry/terrain.hpp"
#include "enfilade/legion/battle/rules.hpp"
#include "enfilade/legion/cards/fielded.hpp"

namespace enfilade::legion::battle {

using geometry::has;
using geometry::Length;
using geometry::Members;
using geometry::only;
using geometry::Point;
using geometry::Set;

inline constexpr int max_minis = 16;
inline constexpr int max_weapons = 16;
inline constexpr int max_cards = 16;
inline constexpr int top_speed = 3;
inline constexpr int absent = -1;

enum class Type : std::uint8_t { trooper, clone_trooper, droid_trooper, ground_vehicle, repulsor_vehicle };
enum class Damage : std::uint8_t { none, damaged, disabled, weapon_destroyed };

// A set of arcs. Arc k opens around the facing plus 90 k degrees: front, left, rear, right.
using Arcs = Set;

struct Weapon {
  std::string name = {};
  bool melee = false;
  int shortest = 0;  // in range bands
  int longest = 0;   // 0 if it is no ranged weapon
  Dice dice = {};
  KeywordValues keywords = {};
  Arcs arcs = 0;  // none: it fires all round
  int card = absent;
  int mini = absent;  // the only one that carries it
  // The minis that may use it, after Sidearm and Noncombatant.
  Set ranged_users = 0;
  Set melee_users = 0;
  bool grenade = false;
  bool one_mini = false;
  std::optional<bool> flipped = {};  // how a two-sided card must lie for it
  int command = absent;              // the card in the hand that it is printed on
};

// An upgrade, the unit's own card, or a keyword that stands for abilities.
struct Card {
  std::string name = {};
  std::vector<Ability> abilities = {};
  PrintedKeyword effect = {};  // the short name of its first ability, if that has one
  Set minis = 0;               // those that it adds
  bool exhausts = false;
  bool expends = false;
  bool cycle = false;
  bool force = false;
  bool weapon_exhausts = false;  // and no ability has the card as its cost
  bool outlasts_minis = false;
  const UpgradeCard* upgrade = nullptr;  // which `Profile::fielded` keeps alive
  Keyword keyword = Keyword::unknown;    // that it stands for
  int giver = absent;                    // the upgrade that gives that keyword

  [[nodiscard]] bool is_among(std::initializer_list<std::string_view> slots) const {
    return upgrade != nullptr && std::ranges::count(slots, upgrade->slot) > 0;
  }

  // Null if it has none.
  [[nodiscard]] const Ability* action() const {
    const auto found = std::ranges::find_if(abilities, is_action, &Ability::moment);
    return found == abilities.end() ? nullptr : &*found;
  }
};

struct MiniProfile {
  int health = 1;
  bool noncombatant = false;
  bool counterpart = false;
  bool small = false;
};

// A keyword that lasts only while its upgrade is in force.
struct Grant {
  int card;
  Keyword keyword;
  int x;
};

// A command card, or a side's standing rules in the shape of one.
struct Command {
  int pips = 0;
  int orders = 0;
  bool returns = false;
  int commander = absent;
  Set units = 0;
  std::vector<Ability> abilities = {};
  bool permanent = false;
  bool standing = false;
  std::string name = {};  // folded, as `owners` are
  Set characters = 0;     // any besides `commander`
  Ability terms = {};     // as parse_terms gives them
  std::vector<PrintedWeapon> weapons = {};
  std::vector<std::string> owners = {};  // the names of its characters, whether or not they are in the army
};

struct Start {
  std::vector<Point> places;  // none, the leader's, or every mini's
  int facing = absent;
  int wounds = 0;
  Tokens tokens{};
  Damage damage = Damage::none;
};

// A courage or a resilience of 0 is the printed dash.
struct Profile {
  std::string name = {};
  int side = 0;
  Rank rank = Rank::corps;
  Type type = Type::trooper;
  Traits traits = 0;
  int points = 0;
  int minis = 1;
  int health = 1;  // as the unit card prints it
  std::array<MiniProfile, max_minis> roster = {};
  int courage = 0;
  int resilience = 0;
  int speed = 0;
  Length radius = 0;
  Length overhang = 0;  // how much longer than wide an oblong base is
  Length height = 0;
  bool notched = false;
  bool bulky = false;  // a creature or a heavy trooper
  bool emplaced = false;
  DefenseDie defense = DefenseDie::white;
  AttackSurge surge = AttackSurge::none;
  DefenseSurge defense_surge = DefenseSurge::none;
  KeywordValues keywords = {};     // as printed; Position::keyword adds what abilities give
  std::vector<Grant> grants = {};  // among those
  Arcs weak_arcs = 0;
  std::vector<Weapon> weapons = {};
  Set card_weapons = 0;  // those of command cards
  std::vector<Card> cards = {};
  // The allies that these keywords name. `name_allies` fills them in.
  Set coordinates = 0;
  Set entourage = 0;
  Set compels = 0;
  Set parents = 0;   // of a detachment
  Set overruns = 0;  // its weapons that have Overrun
  Start start = {};
  std::shared_ptr<const FieldedUnit> fielded = {};
  std::vector<std::string> unmodelled = {};  // what on its cards has no effect

  [[nodiscard]] bool is_trooper() const { return type < Type::ground_vehicle; }
  [[nodiscard]] bool can_be_damaged() const { return !is_trooper() && resilience != 0; }

  // How far the leader's centre goes in a full move: the tool, and the base from one end of it to the other.
  [[nodiscard]] Length travel(int at_speed) const {
    return (25 + 50 * at_speed - (notched ? 6 : 0)) * geometry::millimetre + 2 * radius + overhang;
  }

  // The cards that have an action which passes a test.
  [[nodiscard]] Set actions(auto&& test) const {
    Set found = 0;
    for (int card = 0; card < std::ssize(cards); ++card) {
      const Ability* action = cards[card].action();
      found |= action != nullptr && test(*action) ? only(card) : 0;
    }
    return found;
  }
};

// Throws an Error if the unit is past a limit.
Profile profile_of(const FieldedUnit& unit, int side, const Rules& rules);

// Finds the allies that each unit's Coordinate, Entourage, Compel and Detachment name.
void name_allies(std::vector<Profile>& units);

// Adds the weapons of a side's command cards to its units.
void arm(std::vector<Profile>& units, int side, const std::vector<Command>& hand, const Rules& rules);

// The steps of these abilities that a battle leaves without effect.
std::vector<std::string> unmodelled_steps(const std::vector<Ability>& abilities, const Rules& rules);

}  // namespace enfilade::legion::battle
