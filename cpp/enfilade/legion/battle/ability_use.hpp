// Questions about one ability in a position: may it act, on whom, and how much?
#pragma once

#include "enfilade/legion/battle/position.hpp"

namespace enfilade::legion::battle {

class AbilityUse {
 public:
  AbilityUse(const Position& at, int ability_number, const Occasion& when = {});
  // The ability that a task is carrying out, or asking about.
  AbilityUse(const Position& at, const Task& task)
      : number(task.ability),
        ability(at.battle.abilities[number]),
        self(task.unit),
        occasion(task.occasion),
        at_(at),
        progress_(task.stage == Stage::may_use ? &unstarted : &at.state.progress[task.level]),
        successes_(task.successes) {}
  // The terms of a command card, with this unit as `self`.
  static AbilityUse terms(const Position& at, int side, int card, int self) {
    const auto number = static_cast<std::int16_t>(at.battle.abilities.terms[side][card]);
    return {at, Task{.stage = Stage::may_use, .ability = number, .unit = self}};
  }

  const int number;
  const HeldAbility& ability;
  const int self;  // absent if the ability is out of play
  const Occasion occasion;

  // Why it cannot start now. Its subject is not looked at.
  [[nodiscard]] Refusal refusal() const;
  [[nodiscard]] bool conditions_hold() const;
  [[nodiscard]] bool has_subject() const;
  // Whether this is the moment of the unit that it waits for.
  [[nodiscard]] bool answers() const;

  // For the `select` step of this number.
  [[nodiscard]] bool is_candidate(int step, int unit) const;
  [[nodiscard]] Set candidates(int step) const;
  [[nodiscard]] int subject_count(int step) const;

  // For any other step.
  [[nodiscard]] bool allows(const AbilityStep& step, int subject) const;
  [[nodiscard]] int amount(const Amount& amount, int subject) const {
    return amount_of(amount, subject, subject);
  }
  // `them` is the subject.
  [[nodiscard]] int unit_in(Role role, int them) const;

  // ability_tests.cpp. `centre` is the unit that brackets are about, and otherwise `self`.
  [[nodiscard]] bool passes(const Clauses& clauses, int unit, int centre) const;
  [[nodiscard]] bool passes(const Clauses& clauses, int unit) const { return passes(clauses, unit, self); }
  // The weapons of its card, among those of `self`.
  [[nodiscard]] Set own_weapons() const;

  // The action that starts it.
  [[nodiscard]] Action action(int target = 0) const {
    constexpr std::array kinds{Act::use, Act::use_command, Act::use_keyword};
    return act(kinds[static_cast<int>(ability.source)], self, target, ability.number);
  }

  [[nodiscard]] bool is_of_command() const { return ability.source == HeldAbility::Source::command; }
  [[nodiscard]] bool is_of_card() const { return ability.source == HeldAbility::Source::card; }
  [[nodiscard]] bool is_force() const {
    return is_of_card() && at_.profile(self).cards[ability.number].force;
  }

 private:
  static constexpr Progress unstarted{};

  [[nodiscard]] int amount_of(const Amount& amount, int centre, int theirs) const;
  [[nodiscard]] int count(const Amount& amount, int unit, int centre) const;
  // The wounds or tokens of the moment. Wounds that are due dwindle as they are prevented.
  [[nodiscard]] int amount_now() const {
    return occasion.moment == Moment::wounds_due ? at_.state.attack.wounds : occasion.amount;
  }
  // How many dice show one of these faces.
  [[nodiscard]] int rolled(int faces) const;

  [[nodiscard]] bool holds(const Test& test, int unit, int centre) const;
  [[nodiscard]] bool holds_of_cards(const Test& test, int unit, int centre) const;
  [[nodiscard]] bool holds_of_condition(const Test& test, int unit) const;
  [[nodiscard]] bool holds_of_orders(const Test& test, int unit) const;
  [[nodiscard]] bool holds_of_place(const Test& test, int unit, int centre) const;
  [[nodiscard]] bool holds_of_occasion(const Test& test) const;
  [[nodiscard]] bool holds_of_own_card(const Test& test) const;

  Position at_;
  const Progress* progress_ = &unstarted;
  int successes_ = 0;
};

// The `self` of a command card, or absent.
int self_of_card(const Position& at, int side, int card);

// orders.cpp
Refusal receiver_refusal(const Position& at, int issuer, int target);
int orders_left(const Position& at, int side);

}  // namespace enfilade::legion::battle
