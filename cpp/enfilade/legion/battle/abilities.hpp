// Starting abilities, by a player's choice or because their moment has come, and carrying out their steps.
#pragma once

#include "enfilade/legion/battle/ability_use.hpp"
#include "enfilade/legion/battle/referee.hpp"

namespace enfilade::legion::battle {

constexpr bool starts_ability(Act kind) {
  return kind == Act::use || kind == Act::use_command || kind == Act::use_keyword;
}

// triggers.cpp. `moment` is one that a player chooses, and Moment::action stands for free actions too.

// Offers a side's abilities, or only those of one of its units.
void offer_abilities(const Position& at, Moment moment, int side, Offer offer, int unit = absent);
// The number of the ability that an action names, or absent.
int ability_named(const Position& at, Moment moment, const Action& action);
Refusal ability_refusal(const Position& at, Moment moment, int side, const Action& action);
// Reports it and pays for it.
void pay_for(const Referee& referee, const AbilityUse& use);
// The action must be legal.
void use_ability(const Referee& referee, Moment moment, const Action& action);

// interpreter.cpp: puts its steps on the agenda. `target` is its first subject, if that is already chosen.
void interpret(const Referee& referee, const AbilityUse& use, int target = absent);

// steps.cpp: does one step to the subject of the task, which is already back on the agenda.
void perform(const Referee& referee, const Task& task, int step);

}  // namespace enfilade::legion::battle
