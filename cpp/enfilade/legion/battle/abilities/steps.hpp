// What each step of an ability does. One that needs a decision or a die puts a task on the agenda.
#pragma once

#include "enfilade/legion/battle/abilities.hpp"

namespace enfilade::legion::battle {

// One step, done to one subject. The ability's task is already back on the agenda.
struct Doing {
  const Referee& referee;
  const Task& task;
  const AbilityUse& use;
  const AbilityStep& what;
  int step;
  int subject;
  int amount;

  [[nodiscard]] int owner() const { return referee.side_of(subject); }
  void count_removed(int number) const {
    Count& removed = referee.now.progress[task.level].removed;
    removed = static_cast<Count>(std::min(removed + number, max_x));
  }
  // The task finds its step again by `step_behind`.
  void ask(Stage stage, int side) const {
    referee.next(Task{.stage = stage, .side = side, .unit = subject, .count = amount, .step = step});
  }
};

void perform(const Referee& referee, const Task& task, int step);

// The table of verbs has them in these groups.
void grant(const Doing& doing);           // grants.cpp
void change_orders(const Doing& doing);   // order_steps.cpp
void change_markers(const Doing& doing);  // markers.cpp
void change_dice(const Doing& doing);     // dice_steps.cpp
void change_cards(const Doing& doing);    // card_steps.cpp

// markers.cpp: this ability's charges, among the tokens on the table.
Set charges_of(const Position& at, const AbilityUse& use);
void set_off(const Referee& referee, const AbilityUse& use, int charge);

// The ability, and its step, that asked for a task.
inline AbilityUse use_behind(const Position& at) { return {at, *innermost_ability(at.state)}; }
inline const AbilityStep& step_behind(const Position& at, const Task& task) {
  return at.battle.abilities[innermost_ability(at.state)->ability].steps[task.step];
}
inline Task& task_behind(const Referee& referee) {
  return referee.now.agenda[innermost_ability(referee.state) - referee.state.agenda.data()];
}

}  // namespace enfilade::legion::battle
