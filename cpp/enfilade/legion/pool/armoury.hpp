// Step 2 of an attack by name: which weapons may fire, and every set of them that is worth weighing.
#pragma once

#include <set>

#include "enfilade/legion/pool/party.hpp"

namespace enfilade::legion::named {

inline constexpr int max_choices = 2000;

[[noreturn]] void refuse_too_many_choices();

// Distinct choices in the order of their finding, refused if house cards make them too many to weigh.
template <class Choice, class Order = std::less<>>
class Few {
 public:
  void add(Choice choice) {
    if (++offered_ > 20 * max_choices) refuse_too_many_choices();
    if (offered_ == 2) seen_.insert(all_[0]);  // most sets never have a second member
    if (offered_ == 1 || seen_.insert(choice).second) all_.push_back(std::move(choice));
    if (std::ssize(all_) > max_choices) refuse_too_many_choices();
  }
  std::vector<Choice> take() { return std::move(all_); }

 private:
  std::vector<Choice> all_;
  std::set<Choice, Order> seen_;
  int offered_ = 0;
};

struct Weapon {
  const PrintedWeapon* printed;
  const UpgradeCard* card;  // the upgrade behind it, if there is one
  bool thrown;              // by Saber Throw
  Dice dice;
  std::optional<Range> range;
  KeywordValues keywords;

  [[nodiscard]] std::string name() const { return (thrown ? "Saber Throw: " : "") + printed->name; }
  [[nodiscard]] bool has(Keyword keyword) const { return keywords[keyword] > 0; }
};

// Weapons by their numbers, each with the minis that add it.
using Shots = std::vector<std::pair<int, int>>;

// All that decides which weapons the attacker may use, once the situation is known.
struct Outlook {
  int arsenal = 1;
  bool has_aim = false;
  // Weapon keywords that the unit has, and so gives to each of its weapons.
  bool cumbersome = false, long_shot = false, versatile = false;
  bool forbidden = false;
  bool immune_melee = false, immune_range_1 = false;

  static Outlook of(const Combatant& attacker, const Combatant& defender);
  bool operator==(const Outlook&) const = default;
};

class Armoury {
 public:
  // The situation must have a band.
  Armoury(const Party& attacker, const Situation& situation);

  // Every different weapon that a mini carries.
  [[nodiscard]] const std::vector<Weapon>& weapons() const { return weapons_; }
  // Why a weapon cannot join the pool, or nothing if it can.
  [[nodiscard]] std::string obstacle(const Weapon& weapon, const Outlook& outlook) const;
  [[nodiscard]] bool needs_long_shot(const Weapon& weapon, const Outlook& outlook) const;
  // Each way to fill the pool in which no mini holds back a weapon without a reason. The picks have numbers.
  [[nodiscard]] std::vector<Shots> volleys(const Outlook& outlook, std::span<const Pick> picks) const;

 private:
  using Numbers = std::vector<int>;

  int add(const PrintedWeapon& printed, const UpgradeCard* throws, const FieldedUnit& unit);
  [[nodiscard]] std::vector<Numbers> restraints(Numbers usable, const Outlook& outlook) const;
  [[nodiscard]] std::vector<Numbers> faces(const Numbers& usable) const;
  [[nodiscard]] std::vector<Numbers> counts(const Numbers& allowed, int arsenal,
                                            std::span<const Pick> picks) const;

  Situation situation_;
  std::vector<Weapon> weapons_;
  std::vector<std::pair<Numbers, int>> loads_;  // what a run of minis carries, and how many they are
};

}  // namespace enfilade::legion::named
