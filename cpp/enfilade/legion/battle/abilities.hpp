// Starting abilities, by a player's choice or because their moment has come, and carrying out their steps.
#pragma once

#include "enfilade/legion/battle/ability_use.hpp"
#include "enfilade/legion/battle/referee.hpp"

namespace enfilade::legion::battle {

constexpr bool starts_ability(Act kind) {
  return kind == Act::use || kind == Act::use_command || kind == Act::use_keyword;
}

// abilities/triggers.cpp. `moment` is one that a player chooses, and Moment::action stands for free actions
// too.

// Offers a side's abilities, or only those of one of its units.
void offer_abilities(const Position& at, Moment moment, int side, Offer offer, int unit = absent);
// The number of the ability that an action names, or absent.
int ability_named(const Position& at, Moment moment, const Action& action);
Refusal ability_refusal(const Position& at, Moment moment, int side, const Action& action);
// Reports it and pays for it.
void pay_for(const Referee& referee, const AbilityUse& use);
// The action must be legal.
void use_ability(const Referee& referee, Moment moment, const Action& action);

// Whether an ability of `gained` or `spent` is under way.
bool is_answering_notes(const Position& at);
// Announces the first note of tokens gained or spent, if the next task is one that waits for them.
bool answer_a_note(const Referee& referee);

// abilities/interpreter.cpp: puts its steps on the agenda. `target` is its first subject, if that is already
// chosen.
void interpret(const Referee& referee, const AbilityUse& use, int target = absent);
int abilities_under_way(const State& state);
// The task of the innermost of them, or null.
const Task* innermost_ability(const State& state);

// Whether `visit(use, step)` is true for one of the `always` steps of this keyword that now hold for a unit.
bool any_constant(const Position& at, int unit, Keyword keyword, auto&& visit) {
  if (at.ignores_constants) return false;
  return std::ranges::any_of(at.battle.abilities.constants(keyword), [&](const Constant& constant) {
    if (!has(constant.reach, unit)) return false;
    const AbilityUse use({at.battle, at.state, true}, constant.ability);
    const AbilityStep& step = use.ability.steps[constant.step];
    return use.self != absent && use.conditions_hold() && use.is_candidate(constant.subject, unit) &&
           use.allows(step, unit) && visit(use, step);
  });
}

}  // namespace enfilade::legion::battle
