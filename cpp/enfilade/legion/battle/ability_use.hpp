// Questions about one ability in a position: may it act, on whom, and how much?
#pragma once

#include "enfilade/legion/battle/position.hpp"

namespace enfilade::legion::battle {

class AbilityUse {
 public:
  AbilityUse(const Position& at, int ability_number, const Occasion& when = {});
  // The ability that a task is carrying out.
  AbilityUse(const Position& at, const Task& task)
      : number(task.ability),
        ability(at.battle.abilities[number]),
        self(task.unit),
        occasion(task.occasion),
        at_(at) {}

  const int number;
  const HeldAbility& ability;
  const int self;  // absent if the ability is out of play
  const Occasion occasion;

  // Why it cannot start now. Its subject is not looked at.
  [[nodiscard]] Refusal refusal() const;
  [[nodiscard]] bool has_subject() const;
  // Whether this is the moment of the unit that it waits for.
  [[nodiscard]] bool answers() const;

  // For the `select` step of this number.
  [[nodiscard]] bool is_candidate(int step, int unit) const;
  [[nodiscard]] Set candidates(int step) const;
  [[nodiscard]] int amount(const Amount& amount, int successes = 0) const;

  // The action that starts it.
  [[nodiscard]] Action action(int target = 0) const {
    constexpr std::array kinds{Act::use, Act::use_command, Act::use_keyword};
    return act(kinds[static_cast<int>(ability.source)], self, target, ability.number);
  }

 private:
  [[nodiscard]] int unit_in(Role role) const;
  [[nodiscard]] bool passes(const Clauses& clauses, int unit) const;
  [[nodiscard]] bool holds(const Test& test, int unit) const;
  [[nodiscard]] bool pool_has_own_weapon() const;

  Position at_;
};

// Why a unit cannot take an order from this one. It is in orders.cpp.
Refusal receiver_refusal(const Position& at, int issuer, int target);

}  // namespace enfilade::legion::battle
